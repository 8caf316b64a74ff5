// The kernels never see x: they fold a copy of it in half, again and again.
__global__ void fold(int kept, int n, float *values) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - kept)
        values[i] += values[kept + i];
}

void sum(int n, const float *x, float *result) {
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    cudaMemcpy(values, x, n * sizeof(float), cudaMemcpyDeviceToDevice);
    for (; n > 1; n -= n / 2)
        fold<<<(n / 2 + 255) / 256, 256>>>(n - n / 2, n, values);
    cudaMemcpy(result, values, sizeof(float), cudaMemcpyDeviceToDevice);
    cudaFree(values);
}
