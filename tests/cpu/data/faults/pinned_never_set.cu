// model: pinned allocation, which nothing has written
// sanitizer: not run, since the tools differ on it
#include "../support.cuh"

__global__ void count(int *x) {
    atomicAdd(x, 1); // error
}

int main() {
    int *x;
    cudaMallocHost(&x, 4); // note
    count<<<1, 32>>>(x);
    cudaDeviceSynchronize();
}
