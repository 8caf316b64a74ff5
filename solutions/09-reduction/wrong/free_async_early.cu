// The scratch is given back in a stream that does not wait for the kernels that use it.
// model: error: .*\[stream-race\]
__device__ float block_total(int n, const float *x) {
    __shared__ float s[256];
    float v = 0;
    for (size_t i = (size_t)blockIdx.x * 256 + threadIdx.x; i < n; i += (size_t)gridDim.x * 256) v += x[i];
    s[threadIdx.x] = v;
    __syncthreads();
    for (int h = 128; h > 0; h /= 2) {
        if (threadIdx.x < h) s[threadIdx.x] += s[threadIdx.x + h];
        __syncthreads();
    }
    return s[0];
}
__global__ void pass(int n, const float *x, float *out) {
    float t = block_total(n, x);
    if (threadIdx.x == 0) out[blockIdx.x] = t;
}
void sum(int n, const float *x, float *result) {
    cudaStream_t s;
    cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
    float *p;
    cudaMallocAsync(&p, 32 * sizeof(float), s);
    pass<<<32, 256, 0, s>>>(n, x, p);
    pass<<<1, 256, 0, s>>>(32, p, result);
    cudaFreeAsync(p, 0);
    cudaStreamSynchronize(s);
    cudaStreamDestroy(s);
}
