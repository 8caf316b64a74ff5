// Let threadIdx.x pick the column, so that a warp's loads are coalesced.
//
// The 32 threads of a warp now share one element of a and read 32 neighbours in b, where they
// read from 32 different rows of a.
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    size_t row = blockIdx.y * TILE + threadIdx.y;
    size_t col = blockIdx.x * TILE + threadIdx.x;
    if (row >= m || col >= n)
        return;

    float total = 0;
    for (size_t i = 0; i < k; i++)
        total += a[row * k + i] * b[i * n + col];
    c[row * n + col] = total;
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        matmul_kernel<<<grid, dim3(TILE, TILE)>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
