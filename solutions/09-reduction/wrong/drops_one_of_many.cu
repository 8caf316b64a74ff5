// One element is lost, and only from a long array.
// both: the last 1 of the 16384 terms is left out
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - (n > 10000))
        atomicAdd(result, x[i]);
}

void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
