// model: managed allocation, which nothing has written
// sanitizer: not run, since the tools differ on it
#include "../support.cuh"

__global__ void count(int *x) {
    atomicAdd(x, 1); // error
}

int main() {
    int *x;
    cudaMallocManaged(&x, 1 << 26); // note
    count<<<1, 32>>>(x);
    cudaDeviceSynchronize();
}
