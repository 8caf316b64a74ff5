// model: 'tile', with no wait for the asynchronous copy.*\[async-copy\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda_pipeline.h>

#include "../support.cuh"

// The tile holds older values, so the read is not of unwritten memory.
__global__ void reverse(int *x) {
    __shared__ int tile[32];
    tile[threadIdx.x] = 0;
    __pipeline_memcpy_async(&tile[threadIdx.x], &x[threadIdx.x], 4); // note
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    x[threadIdx.x] = tile[31 - threadIdx.x]; // error
}
int main() {
    reverse<<<1, 32>>>(zeros<int>(32));
    cudaDeviceSynchronize();
}
