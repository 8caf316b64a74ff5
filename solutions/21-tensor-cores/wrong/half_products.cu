// The total is a float, but each product is rounded to a half first.
// both: c (is|are) wrong

#include <cuda_fp16.h>

#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void hgemm_kernel(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    size_t row = blockIdx.y * TILE + threadIdx.y, col = blockIdx.x * TILE + threadIdx.x;
    if (row >= m || col >= n)
        return;

    float total = 0;
    for (size_t i = 0; i < k; i++)
        total += __half2float(__hmul(a[row * k + i], b[i * n + col]));
    c[row * n + col] = __float2half(total);
}

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        hgemm_kernel<<<grid, dim3(TILE, TILE)>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
