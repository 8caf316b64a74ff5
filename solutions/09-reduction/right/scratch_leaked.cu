// Every call allocates scratch memory and never frees it.
// model: scratch_leaked.cu:[0-9]+: warning: .*\[leak\]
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
    int blocks = (n - 1) / 256 + 1;
    float *partial;
    cudaMalloc(&partial, blocks * sizeof(float));
    block_sums<<<blocks, 256>>>(n, x, partial);
    block_sums<<<1, 256>>>(blocks, partial, result);
}
