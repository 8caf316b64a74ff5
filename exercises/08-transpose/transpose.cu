// out (cols x rows) is the transpose of in (rows x cols). To have it marked, type: warpshop check
// Both are row-major: element (row, col) of in is in[row * cols + col].
#include "check.cuh"

const int TILE = 32;
const int MOST_ROWS = 65535 * TILE; // a grid has at most 65535 blocks in y

__global__ void transpose_kernel(int rows, int cols, size_t first, const float *in, float *out) {
    // Each block has one TILE x TILE square of in, and each warp has one row of that square.
    size_t top = first + blockIdx.y * TILE, left = blockIdx.x * TILE;
    size_t row = top + threadIdx.y, col = left + threadIdx.x;

    // TODO: this copies. Make it transpose.
    if (row < rows && col < cols)
        out[row * cols + col] = in[row * cols + col];
}

// The checker calls this on the host, with both matrices in device memory.
void transpose(int rows, int cols, const float *in, float *out) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless in is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / TILE + 1, (height - 1) / TILE + 1);
        transpose_kernel<<<grid, dim3(TILE, TILE)>>>(rows, cols, first, in, out);
        CHECK(cudaGetLastError());
    }
}
