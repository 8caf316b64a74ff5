// Headers that are never used, an include guard of the toolkit's, and extern __shared__ with a size.
#include "../support.cuh"
#include <cub/block/block_reduce.cuh>
#include <cuda_occupancy.h>
using namespace cub;

#if defined(__DRIVER_TYPES_H__) && defined(__CUDA_RUNTIME_H__)
static int threads() { return 8; }
#endif

__global__ void flip(int *x) {
    extern __shared__ int sized[8];
    sized[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = sized[7 - threadIdx.x];
}

int main() {
    int *x = counting<int>(8);
    flip<<<1, threads()>>>(x);
    show("flipped", x, 8);
}
