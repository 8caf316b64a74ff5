// model: not aligned to 32 bytes \[misaligned\]
// sanitizer: not run, since what a GPU does here is undefined
#include <mma.h>

#include "../support.cuh"

using namespace nvcuda::wmma;

__global__ void clear(float *c) {
    fragment<accumulator, 16, 16, 16, float> zero;
    fill_fragment(zero, 0);
    store_matrix_sync(c + 2, zero, 16, mem_row_major); // error
}
int main() {
    clear<<<1, 32>>>(zeros<float>(512));
    cudaDeviceSynchronize();
}
