// One thread for each element.
#include "check.cuh"

const int THREADS = 256;

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) // the last block has threads to spare
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    int blocks = (n - 1) / THREADS + 1; // rounded up
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x, y);
    CHECK(cudaGetLastError());
}
