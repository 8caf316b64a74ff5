// model: something else writes there.*\[async-copy\]
// sanitizer: not run, since what a GPU does here is undefined
#include <cuda_pipeline.h>

#include "../support.cuh"

__global__ void clear(int *x) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &x[threadIdx.x], 4); // error
    __pipeline_commit();
    tile[threadIdx.x] = -1;
    __pipeline_wait_prior(0);
    x[threadIdx.x] = tile[threadIdx.x];
}
int main() {
    clear<<<1, 32>>>(counting<int>(32));
    cudaDeviceSynchronize();
}
