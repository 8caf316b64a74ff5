// A grid-stride loop, which is right for a grid of any size.
#include "check.cuh"

const int THREADS = 256;
const int MOST_BLOCKS = 16384; // enough to fill any GPU many times over

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    // Stepping by the whole grid keeps neighbouring threads on neighbouring elements.
    size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        y[i] = a * x[i] + y[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    int blocks = min((n - 1) / THREADS + 1, MOST_BLOCKS);
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x, y);
    CHECK(cudaGetLastError());
}
