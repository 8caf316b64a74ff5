// Add within each warp by shuffles, from register to register: one barrier is left.
#include "check.cuh"

const int WARP = 32;
const int THREADS = 512;

// Lane 0 gets the warp's total. All 32 lanes must call it, as the mask promises.
__device__ float warp_sum(float value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}

// Thread 0 gets the block's total.
__device__ float block_sum(float value) {
    __shared__ float totals[THREADS / WARP];
    int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    value = warp_sum(value);
    if (lane == 0)
        totals[warp] = value;
    __syncthreads(); // the first warp now reads every warp's total
    return warp == 0 ? warp_sum(lane < THREADS / WARP ? totals[lane] : 0) : 0;
}

__global__ void sum_kernel(int n, const float *x, float *result) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    float total = block_sum(i < n ? x[i] : 0);
    if (threadIdx.x == 0)
        atomicAdd(result, total);
}

void sum(int n, const float *x, float *result) {
    CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    sum_kernel<<<(n - 1) / THREADS + 1, THREADS>>>(n, x, result);
    CHECK(cudaGetLastError());
}
