// Wide loads: each thread moves four floats at a time.
//
// Memory takes hundreds of cycles to answer, so its speed depends on how many bytes are on their
// way at once. A float4 must be aligned to 16 bytes, which memory from cudaMalloc is.
#include "check.cuh"

const int THREADS = 256;

__global__ void saxpy_kernel(int n, float a, const float *x, float *y) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 xs = *(const float4 *)&x[i];
        float4 ys = *(const float4 *)&y[i];
        *(float4 *)&y[i] =
            make_float4(a * xs.x + ys.x, a * xs.y + ys.y, a * xs.z + ys.z, a * xs.w + ys.w);
    } else {
        for (; i < n; i++) // up to three are left over, for one thread
            y[i] = a * x[i] + y[i];
    }
}

void saxpy(int n, float a, const float *x, float *y) {
    int blocks = (n - 1) / (4 * THREADS) + 1;
    saxpy_kernel<<<blocks, THREADS>>>(n, a, x, y);
    CHECK(cudaGetLastError());
}
