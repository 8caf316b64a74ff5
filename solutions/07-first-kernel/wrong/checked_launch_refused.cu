// It checks its launch and exits, and is still told why the launch was refused.
// both: hint: .*was refused, because a block may have .*1024 threads
#include "check.cuh"

__global__ void kernel(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

void saxpy(int n, float a, const float *x, float *y) {
    kernel<<<(n + 2047) / 2048, 2048>>>(n, a, x, y);
    CHECK(cudaGetLastError());
}
