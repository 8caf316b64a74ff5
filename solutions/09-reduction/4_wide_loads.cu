// Each thread first adds many elements by itself, four to a load, so that memory sets the speed.
#include "check.cuh"

const int WARP = 32;
const int THREADS = 512;
const int LOADS = 8;                       // float4s for each thread
const int PER_BLOCK = THREADS * LOADS * 4; // floats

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
    size_t start = (size_t)blockIdx.x * PER_BLOCK;
    float mine = 0;
    if (start + PER_BLOCK <= n) {
        // With no guard between them, all of the loads start before the first is waited for.
        const float4 *fours = (const float4 *)&x[start];
#pragma unroll
        for (int load = 0; load < LOADS; load++) {
            float4 four = fours[load * THREADS + threadIdx.x];
            mine += (four.x + four.y) + (four.z + four.w);
        }
    } else {
        for (size_t i = start + threadIdx.x; i < n; i += THREADS) // the last block's short share
            mine += x[i];
    }
    float total = block_sum(mine);
    if (threadIdx.x == 0)
        atomicAdd(result, total);
}

void sum(int n, const float *x, float *result) {
    CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    sum_kernel<<<(n - 1) / PER_BLOCK + 1, THREADS>>>(n, x, result);
    CHECK(cudaGetLastError());
}
