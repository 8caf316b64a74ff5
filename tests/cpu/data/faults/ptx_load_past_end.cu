// model: reads element 32 of .*\[out-of-bounds\]
// sanitizer: not run, since what a GPU does here is undefined
#include "../support.cuh"

__global__ void next(const int *in, int *out) {
    int value;
    asm("ld.global.cs.s32 %0, [%1+4];" : "=r"(value) : "l"(in + threadIdx.x)); // error
    out[threadIdx.x] = value;
}
int main() {
    next<<<1, 32>>>(zeros<int>(32), zeros<int>(32));
    cudaDeviceSynchronize();
}
