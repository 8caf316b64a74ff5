// Stage tiles of a and b in shared memory, where each element loaded is used 32 times.
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    size_t row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;

    // A thread outside c must not return: it still loads elements that the others need.
    float total = 0;
    for (size_t start = 0; start < k; start += TILE) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0;
        __syncthreads(); // the tiles are whole before anyone reads them
        for (int i = 0; i < TILE; i++)
            total += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // everyone has finished with them before they are replaced
    }
    if (row < m && col < n)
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
