// The result is zeroed in one stream and added to in another, so the zero may land after some additions.
// model: error: .*\[stream-race\]
__global__ void add_all(int n, const float *x, float *result) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) atomicAdd(result, x[i]);
}
void sum(int n, const float *x, float *result) {
    cudaStream_t clear, work;
    cudaStreamCreate(&clear);
    cudaStreamCreate(&work);
    cudaMemsetAsync(result, 0, sizeof(float), clear);
    add_all<<<(n - 1) / 256 + 1, 256, 0, work>>>(n, x, result);
    cudaDeviceSynchronize();
    cudaStreamDestroy(clear);
    cudaStreamDestroy(work);
}
