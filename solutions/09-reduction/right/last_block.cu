// The last block to finish adds the partial sums, and resets the counter.
// needs: compute-sanitizer
__device__ volatile float partials[24];
__device__ unsigned finished;

__global__ void kernel(int n, const float *x, float *result) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __shared__ float block_total;
    float mine = 0;
    for (size_t j = i; j < n; j += gridDim.x * blockDim.x)
        mine += x[j];
    if (threadIdx.x == 0)
        block_total = 0;
    __syncthreads();
    atomicAdd(&block_total, mine);
    __syncthreads();
    if (threadIdx.x > 0)
        return;
    partials[blockIdx.x] = block_total;
    __threadfence();
    if (atomicInc(&finished, gridDim.x - 1) < gridDim.x - 1)
        return;
    __threadfence();
    float total = 0;
    for (int block = 0; block < gridDim.x; block++)
        total += partials[block];
    *result = total;
}

void sum(int n, const float *x, float *result) {
    kernel<<<24, 64>>>(n, x, result);
}
