// model: never looks at the error \[launch-failed\]
// sanitizer: not run, since it is no fault of memory
#include "../support.cuh"

__global__ void fill(int *x) {
    x[threadIdx.x] = 5;
}

int main() {
    fill<<<1, 1500>>>(zeros<int>(1500)); // error
    cudaDeviceSynchronize();
}
