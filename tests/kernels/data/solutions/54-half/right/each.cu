// A thread for each element.
#include <cuda_fp16.h>

__global__ void kernel(int n, const __half *x, __half *y) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = __float2half(__half2float(x[i]) / 2);
}

void halve(int n, const __half *x, __half *y) {
    kernel<<<(n - 1) / 256 + 1, 256>>>(n, x, y);
}
