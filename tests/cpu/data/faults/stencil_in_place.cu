// model: \[global-race\]
// fix: swap the two pointers
// sanitizer: none
#include "../support.cuh"

__global__ void kernel(int *x) {
    int i = 1 + blockIdx.x * 32 + threadIdx.x;
    x[i] = x[i - 1] + x[i + 1]; // error
}

int main() {
    kernel<<<4, 32>>>(counting<int>(256));
    cudaDeviceSynchronize();
}
