// The softmax between the two cuBLAS products of the spec's baseline, from floats to halves.
#include <cuda_fp16.h>

#include "block.cuh"

__global__ void weigh(int n, const float *scores, __half *weights) {
    scores += (size_t)blockIdx.x * n;
    weights += (size_t)blockIdx.x * n;
    float most = -INFINITY, total = 0;
    for (int key = threadIdx.x; key < n; key += blockDim.x)
        most = fmaxf(most, scores[key]);
    most = block_max(most);
    for (int key = threadIdx.x; key < n; key += blockDim.x)
        total += expf(scores[key] - most);
    total = block_sum(total);
    for (int key = threadIdx.x; key < n; key += blockDim.x)
        weights[key] = __float2half(expf(scores[key] - most) / total);
}

extern "C" bool baseline(int n, const float *scores, __half *weights) {
    weigh<<<n, 256>>>(n, scores, weights);
    return cudaGetLastError() == cudaSuccess;
}
