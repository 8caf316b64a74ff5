// The second pass is in another stream than the first, and nothing makes it wait for the partial sums.
// model: error: .*\[stream-race\]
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
    float *partial;
    cudaMalloc(&partial, 64 * sizeof(float));
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    block_sums<<<64, 256, 0, first>>>(n, x, partial);
    block_sums<<<1, 256, 0, second>>>(64, partial, result);
    cudaDeviceSynchronize();
    cudaStreamDestroy(first);
    cudaStreamDestroy(second);
    cudaFree(partial);
}
