// Turn each tile in shared memory, so that the reads and the writes are both coalesced.
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void transpose_kernel(int rows, int cols, size_t first, const float *in, float *out) {
    __shared__ float tile[TILE][TILE];
    size_t top = first + blockIdx.y * TILE, left = blockIdx.x * TILE;
    int x = threadIdx.x, y = threadIdx.y;

    if (top + y < rows && left + x < cols)
        tile[y][x] = in[(top + y) * cols + left + x];
    __syncthreads(); // each thread now reads an element that another wrote
    if (left + y < cols && top + x < rows)
        out[(left + y) * rows + top + x] = tile[x][y];
}

void transpose(int rows, int cols, const float *in, float *out) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless in is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / TILE + 1, (height - 1) / TILE + 1);
        transpose_kernel<<<grid, dim3(TILE, TILE)>>>(rows, cols, first, in, out);
        CHECK(cudaGetLastError());
    }
}
