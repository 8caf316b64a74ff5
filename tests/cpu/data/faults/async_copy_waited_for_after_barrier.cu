// model: racing with a write.*\[shared-race\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda_pipeline.h>

#include "../support.cuh"

__global__ void spread(int *x) {
    __shared__ int first;
    if (threadIdx.x == 0)
        __pipeline_memcpy_async(&first, x, 4); // note
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    x[threadIdx.x] = first; // error
}
int main() {
    spread<<<1, 64>>>(zeros<int>(64));
    cudaDeviceSynchronize();
}
