// model: \[misaligned\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda_fp16.h>

#include "../support.cuh"

__global__ void twice(half *x) {
    half2 *pair = reinterpret_cast<half2 *>(x + 1);
    *pair += __float2half2_rn(1); // error
}
int main() {
    twice<<<1, 1>>>(zeros<half>(4));
    cudaDeviceSynchronize();
}
