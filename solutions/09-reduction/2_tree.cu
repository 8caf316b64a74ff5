// Add up each block as a tree in shared memory, leaving one atomic for each block.
#include "check.cuh"

const int THREADS = 256; // a power of two, so that it halves evenly

__global__ void sum_kernel(int n, const float *x, float *result) {
    __shared__ float partial[THREADS];
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    partial[threadIdx.x] = i < n ? x[i] : 0;

    for (int half = THREADS / 2; half > 0; half /= 2) {
        __syncthreads(); // this level reads what other threads wrote at the last
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(result, partial[0]);
}

void sum(int n, const float *x, float *result) {
    CHECK(cudaMemsetAsync(result, 0, sizeof *result));
    sum_kernel<<<(n - 1) / THREADS + 1, THREADS>>>(n, x, result);
    CHECK(cudaGetLastError());
}
