// c (m x n) = a (m x k) * b (k x n), all row-major. To have it marked, type: warpshop check
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    // Each block makes one TILE x TILE square of c, and each thread one element.
    size_t row = blockIdx.y * TILE + threadIdx.x;
    size_t col = blockIdx.x * TILE + threadIdx.y;
    if (row >= m || col >= n)
        return;

    // TODO: this is only the first product. Add all k, along a's row and down b's column.
    float total = a[row * k] * b[col];
    c[row * n + col] = total;
}

// The checker calls this on the host, with all three matrices in device memory.
void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        matmul_kernel<<<grid, dim3(TILE, TILE)>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
