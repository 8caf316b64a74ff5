// Give each thread several elements of a larger tile, so that many loads are on their way at once.
#include "check.cuh"

const int TILE = 64;
const int MOST_COLS = 65535 * TILE; // a grid has at most 65535 blocks in y
const int ROWS_AT_ONCE = 8;         // the block is TILE x ROWS_AT_ONCE threads

__global__ void transpose_kernel(int rows, int cols, size_t first, const float *in, float *out) {
    __shared__ float tile[TILE][TILE + 1];
    // Neighbouring blocks go down a column of tiles, so that together they write whole rows.
    size_t top = blockIdx.x * TILE, left = first + blockIdx.y * TILE;
    int x = threadIdx.x;

    // Unrolled, a thread starts all of its loads before it waits for the first.
#pragma unroll
    for (int step = 0; step < TILE; step += ROWS_AT_ONCE) {
        int y = step + threadIdx.y;
        bool inside = top + y < rows && left + x < cols;
        tile[y][x] = inside ? in[(top + y) * cols + left + x] : 0;
    }
    __syncthreads(); // each thread now reads elements that others wrote
#pragma unroll
    for (int step = 0; step < TILE; step += ROWS_AT_ONCE) {
        int y = step + threadIdx.y;
        if (left + y < cols && top + x < rows)
            out[(left + y) * rows + top + x] = tile[x][y];
    }
}

void transpose(int rows, int cols, const float *in, float *out) {
    for (size_t first = 0; first < cols; first += MOST_COLS) { // once, unless in is very wide
        int width = min(cols - (int)first, MOST_COLS);
        dim3 grid((rows - 1) / TILE + 1, (width - 1) / TILE + 1);
        transpose_kernel<<<grid, dim3(TILE, ROWS_AT_ONCE)>>>(rows, cols, first, in, out);
        CHECK(cudaGetLastError());
    }
}
