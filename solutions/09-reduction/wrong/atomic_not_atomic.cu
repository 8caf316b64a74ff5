// The read and the atomicExch are two steps, so one block's total can overwrite another's.
// model: error: .*\[not-atomic\]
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
__global__ void sum_kernel(int n, const float *x, float *result) {
    float t = block_total(n, x);
    if (threadIdx.x == 0) atomicExch(result, *result + t);
}
void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    sum_kernel<<<32, 256>>>(n, x, result);
}
