// Fresh memory from cudaMalloc is often 0, but need not be.
// needs: compute-sanitizer
// model: scratch_not_zeroed.cu:[0-9]+: error: 
// gpu: initcheck|result is wrong
__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(result, x[i]);
}

void sum(int n, const float *x, float *result) {
    float *total;
    cudaMalloc(&total, sizeof(float));
    kernel<<<(n + 127) / 128, 128>>>(n, x, total);
    cudaMemcpy(result, total, sizeof(float), cudaMemcpyDeviceToDevice);
    cudaFree(total);
}
