// Other blocks may add before the zero is written.
// model: zeroed_in_kernel.cu:[0-9]+: error: 
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i == 0)
        *result = 0;
    __syncthreads();
    if (i < n)
        atomicAdd(result, x[i]);
}

void sum(int n, const float *x, float *result) {
    kernel<<<(n + 127) / 128, 128>>>(n, x, result);
}
