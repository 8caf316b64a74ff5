// What not to do: each thread has a run of neighbouring elements, as a CPU thread would.
// It is right, but at each step a warp's threads are RUN floats apart.
#include "check.cuh"

const int THREADS = 256;
const int RUN = 8;

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    size_t first = RUN * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    for (size_t i = first; i < first + RUN && i < n; i++)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    int blocks = (n - 1) / (RUN * THREADS) + 1;
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x, y);
    CHECK(cudaGetLastError());
}
