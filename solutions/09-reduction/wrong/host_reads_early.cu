// The host waits for another stream than the one that copies the partial sums back, and then adds them.
// model: error: .*\[host-race\]
__global__ void block_sums(int n, const float *x, float *out) {
    __shared__ float s[256];
    float v = 0;
    for (size_t i = (size_t)blockIdx.x * 256 + threadIdx.x; i < n; i += (size_t)gridDim.x * 256) v += x[i];
    s[threadIdx.x] = v;
    __syncthreads();
    for (int h = 128; h > 0; h /= 2) {
        if (threadIdx.x < h) s[threadIdx.x] += s[threadIdx.x + h];
        __syncthreads();
    }
    if (threadIdx.x == 0) out[blockIdx.x] = s[0];
}
void sum(int n, const float *x, float *result) {
    float *d, *h;
    cudaStream_t work, other;
    cudaStreamCreate(&work);
    cudaStreamCreate(&other);
    cudaMalloc(&d, 32 * sizeof(float));
    cudaMallocHost(&h, 32 * sizeof(float));
    block_sums<<<32, 256, 0, work>>>(n, x, d);
    cudaMemcpyAsync(h, d, 32 * sizeof(float), cudaMemcpyDeviceToHost, work);
    cudaStreamSynchronize(other);
    float t = 0;
    for (int i = 0; i < 32; i++) t += h[i];
    cudaMemcpy(result, &t, sizeof t, cudaMemcpyHostToDevice);
    cudaFree(d);
    cudaFreeHost(h);
    cudaStreamDestroy(work);
    cudaStreamDestroy(other);
}
