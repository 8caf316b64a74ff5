// The same sum to the last bit on every run: two launches and no atomics, so one order of adding.
#include "check.cuh"

const int THREADS = 256; // a power of two, so that it halves evenly
const int MOST_BLOCKS = 4096;

// In global memory. There is only one, so two sums must not run at once in different streams.
__device__ float block_totals[MOST_BLOCKS];

// Thread 0 gets the total of this block's share of x.
__device__ float share_sum(int n, const float *x) {
    __shared__ float partial[THREADS];
    float mine = 0;
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        mine += x[i];
    partial[threadIdx.x] = mine;

    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads(); // this level reads what other threads wrote at the last
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    return partial[threadIdx.x];
}

__global__ void sum_shares(int n, const float *x) {
    float total = share_sum(n, x);
    if (threadIdx.x == 0)
        block_totals[blockIdx.x] = total;
}

__global__ void sum_totals(int blocks, float *result) {
    float total = share_sum(blocks, block_totals);
    if (threadIdx.x == 0)
        *result = total;
}

void sum(int n, const float *x, float *result) {
    int blocks = min((n - 1) / THREADS + 1, MOST_BLOCKS);
    sum_shares<<<blocks, THREADS>>>(n, x);
    CHECK(cudaGetLastError());
    sum_totals<<<1, THREADS>>>(blocks, result); // starts only when the first has finished
    CHECK(cudaGetLastError());
}
