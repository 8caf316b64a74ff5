// The shared total is zeroed by atomicExch with no barrier after it, so other warps may add first.
// model: error: .*\[shared-race\]
__global__ void sum_kernel(int n, const float *x, float *result) {
    __shared__ float total;
    if (threadIdx.x == 0) atomicExch(&total, 0.0f);
    float v = 0;
    for (size_t i = (size_t)blockIdx.x * 256 + threadIdx.x; i < n; i += (size_t)gridDim.x * 256) v += x[i];
    atomicAdd(&total, v);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(result, total);
}
void sum(int n, const float *x, float *result) {
    cudaMemset(result, 0, sizeof(float));
    sum_kernel<<<32, 256>>>(n, x, result);
}
