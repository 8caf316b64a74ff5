// model: \[shared-race\]
// sanitizer: not run, since what a GPU does here is undefined
#include "../support.cuh"

__global__ void swap_tiles(unsigned *out) {
    __shared__ uint4 rows[64];
    rows[threadIdx.x] = {}; // error
    const unsigned row = __cvta_generic_to_shared(&rows[63 - threadIdx.x]);
    unsigned pair;
    asm("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(pair) : "r"(row)); // note
    out[threadIdx.x] = pair;
}
int main() {
    swap_tiles<<<1, 64>>>(zeros<unsigned>(64));
    cudaDeviceSynchronize();
}
