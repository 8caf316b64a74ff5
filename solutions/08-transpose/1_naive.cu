// One thread for each element: the reads are coalesced, but the writes are not.
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void transpose_kernel(int rows, int cols, size_t first, const float *in, float *out) {
    size_t row = first + blockIdx.y * TILE + threadIdx.y;
    size_t col = blockIdx.x * TILE + threadIdx.x;

    // A warp is 32 values of threadIdx.x. It reads 32 neighbours, and writes to 32 different rows.
    if (row < rows && col < cols)
        out[col * rows + row] = in[row * cols + col];
}

void transpose(int rows, int cols, const float *in, float *out) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless in is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / TILE + 1, (height - 1) / TILE + 1);
        transpose_kernel<<<grid, dim3(TILE, TILE)>>>(rows, cols, first, in, out);
        CHECK(cudaGetLastError());
    }
}
