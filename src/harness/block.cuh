// Exercise 09's reduction, for a block of whole warps. Every thread must call these, and every
// thread gets the result.
#pragma once

#include <math.h>

const int WARP = 32;

__device__ inline float combine(float one, float other, bool by_max) {
    return by_max ? fmaxf(one, other) : one + other;
}

// Lanes swap with the lane whose number differs in one bit, so all 32 end with the result.
__device__ inline float warp_reduce(float value, bool by_max) {
    for (int bit = WARP / 2; bit > 0; bit /= 2)
        value = combine(value, __shfl_xor_sync(0xffffffff, value, bit), by_max);
    return value;
}

__device__ inline float block_reduce(float value, bool by_max) {
    __shared__ float parts[WARP];
    int lane = threadIdx.x % WARP;
    value = warp_reduce(value, by_max);
    if (lane == 0)
        parts[threadIdx.x / WARP] = value;
    __syncthreads(); // every warp now reads every warp's part
    value = lane < blockDim.x / WARP ? parts[lane] : by_max ? -INFINITY : 0;
    __syncthreads(); // and has done so before the next call writes them
    return warp_reduce(value, by_max);
}

__device__ inline float block_max(float value) {
    return block_reduce(value, true);
}

__device__ inline float block_sum(float value) {
    return block_reduce(value, false);
}
