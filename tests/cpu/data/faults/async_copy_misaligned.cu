// model: destination is not aligned to 16 bytes \[misaligned\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda_pipeline.h>

#include "../support.cuh"

__global__ void fetch(const int *x) {
    __shared__ int tile[4][5];
    __pipeline_memcpy_async(tile[threadIdx.x], &x[4 * threadIdx.x], 16); // error
}
int main() {
    fetch<<<1, 4>>>(zeros<int>(16));
    cudaDeviceSynchronize();
}
