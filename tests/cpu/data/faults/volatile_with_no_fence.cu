// model: \[global-race\]
// fix: __threadfence
// needs: volatile
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    volatile int *parts = x + 1;
    parts[blockIdx.x] = 7; // note
    if (atomicAdd(x, 1) == gridDim.x - 1)
        x[100] = parts[0]; // error
}

int main() {
    kernel<<<4, 1>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
