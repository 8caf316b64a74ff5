// model: by another block \[global-race\]
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    atomicAdd_block(x, 1); // error
}

int main() {
    kernel<<<4, 32>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
