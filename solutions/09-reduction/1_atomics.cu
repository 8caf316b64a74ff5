// Every thread adds its element to the result with an atomic.
//
// A plain += is a read and then a write, and loses what other threads add in between. atomicAdd
// loses nothing, but all of the threads queue for one address.
#include "check.cuh"

const int THREADS = 256;

__global__ void sum_kernel(int n, const float *x, float *result) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(result, x[i]);
}

void sum(int n, const float *x, float *result) {
    // Not in the kernel: there, other blocks could add before the zero was written.
    CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    sum_kernel<<<(n - 1) / THREADS + 1, THREADS>>>(n, x, result);
    CHECK(cudaGetLastError());
}
