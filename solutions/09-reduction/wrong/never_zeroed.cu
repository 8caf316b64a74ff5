// It adds to garbage.
// both: plus what result held before
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(result, x[i]);
}

void sum(int n, const float *x, float *result) {
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
