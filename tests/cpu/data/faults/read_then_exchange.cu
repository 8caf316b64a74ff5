// model: with atomicExch, after a separate read.*\[not-atomic\]
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    atomicExch(x, *x + 1); // error
}

int main() {
    kernel<<<4, 32>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
