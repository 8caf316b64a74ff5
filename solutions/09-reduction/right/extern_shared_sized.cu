// An extern __shared__ array with a size is static to nvcc (its PTX has ".shared .b8 s[512]"), so the launch needs no third value.
__global__ void k(int n, const float *x, float *result) {
    extern __shared__ float s[128];
    size_t i = (size_t)blockIdx.x * 128 + threadIdx.x;
    s[threadIdx.x] = i < n ? x[i] : 0;
    for (int h = 64; h > 0; h /= 2) {
        __syncthreads();
        if (threadIdx.x < h) s[threadIdx.x] += s[threadIdx.x + h];
    }
    if (threadIdx.x == 0) atomicAdd(result, s[0]);
}
void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    k<<<(n - 1) / 128 + 1, 128>>>(n, x, result);
}
