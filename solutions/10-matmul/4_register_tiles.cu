// Each thread keeps 8 x 8 elements of c in registers: 16 shared loads feed 64 multiply-adds.
#include "check.cuh"

const int TILE = 128;        // a block makes TILE x TILE of c,
const int DEPTH = 16;        // taking DEPTH steps along k at a time
const int OWN = 8;           // a thread makes OWN x OWN of them,
const int SIDE = TILE / OWN; // SIDE apart, so that neighbouring threads are on neighbouring floats
const int THREADS = SIDE * SIDE;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

// Copies from (top, left) of a height x width matrix, with zeros past its edges.
template <int ROWS, int COLS>
__device__ void load_tile(float (&tile)[ROWS][COLS], const float *matrix, int height, int width,
                          size_t top, size_t left) {
#pragma unroll
    for (int first = 0; first < ROWS * COLS; first += THREADS) {
        int y = (first + threadIdx.x) / COLS, x = (first + threadIdx.x) % COLS;
        tile[y][x] =
            top + y < height && left + x < width ? matrix[(top + y) * width + left + x] : 0;
    }
}

__global__ void __launch_bounds__(THREADS, 2)
    matmul_kernel(int m, int n, int k, const float *a, const float *b, float *c) {
    __shared__ float a_tile[TILE][DEPTH], b_tile[DEPTH][TILE];
    size_t top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int y = threadIdx.x / SIDE, x = threadIdx.x % SIDE;

    // An array stays in registers only if its indices are constants. These loops unroll into that.
    float totals[OWN][OWN] = {};
    for (size_t start = 0; start < k; start += DEPTH) {
        load_tile(a_tile, a, m, k, top, start);
        load_tile(b_tile, b, k, n, start, left);
        __syncthreads(); // the tiles are whole before anyone reads them
        for (int step = 0; step < DEPTH; step++) {
            float a_values[OWN], b_values[OWN];
            for (int i = 0; i < OWN; i++) {
                a_values[i] = a_tile[y + i * SIDE][step];
                b_values[i] = b_tile[step][x + i * SIDE];
            }
            for (int i = 0; i < OWN; i++)
                for (int j = 0; j < OWN; j++)
                    totals[i][j] += a_values[i] * b_values[j];
        }
        __syncthreads(); // everyone has finished with them before they are replaced
    }

#pragma unroll
    for (int i = 0; i < OWN; i++) {
        for (int j = 0; j < OWN; j++) {
            size_t row = top + y + i * SIDE, col = left + x + j * SIDE;
            if (row < m && col < n)
                c[row * n + col] = totals[i][j];
        }
    }
}

void matmul(int m, int n, int k, const float *a, const float *b, float *c) {
    for (size_t top = 0; top < m; top += MOST_ROWS) { // once, unless c is very tall
        int rows = min(m - (int)top, MOST_ROWS);
        dim3 grid((n - 1) / TILE + 1, (rows - 1) / TILE + 1);
        matmul_kernel<<<grid, THREADS>>>(rows, n, k, a + top * k, b, c + top * n);
        CHECK(cudaGetLastError());
    }
}
