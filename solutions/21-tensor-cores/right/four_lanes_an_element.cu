// No tensor cores: four lanes share out the terms of each element, and round towards zero.

#include <cuda_fp16.h>

__global__ void dot(size_t count, int n, int k, const __half *a, const __half *b, __half *c) {
    size_t i = ((size_t)blockIdx.x * blockDim.x + threadIdx.x) / 4;
    float total = 0;
    for (size_t p = threadIdx.x % 4; p < k && i < count; p += 4)
        total = fmaf(a[i / n * k + p], b[p * n + i % n], total);
    total += __shfl_xor_sync(~0U, total, 1);
    total += __shfl_xor_sync(~0U, total, 2);
    if (i < count && threadIdx.x % 4 == 0)
        c[i] = __float2half_rz(total);
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    size_t count = (size_t)m * n;
    dot<<<(count - 1) / 32 + 1, 128>>>(count, n, k, a, b, c);
}
