// model: not tried again.*\[not-atomic\]
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    int old = *x;
    atomicCAS(x, old, old + 2); // error
}

int main() {
    kernel<<<4, 32>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
