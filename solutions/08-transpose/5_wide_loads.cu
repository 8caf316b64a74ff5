// Load and store four floats at a time, where the matrix's shape keeps them aligned.
#include "check.cuh"

const int TILE = 64;
const int MOST_COLS = 65535 * TILE; // a grid has at most 65535 blocks in y
const int THREADS = 512;

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

template <int WIDTH>
__global__ void transpose_kernel(int rows, int cols, size_t first, const float *in, float *out) {
    const int ROWS_AT_ONCE = THREADS / (TILE / WIDTH), STEPS = TILE / ROWS_AT_ONCE;
    __shared__ float tile[TILE][TILE + 1];
    // Neighbouring blocks go down a column of tiles, so that together they write whole rows.
    size_t top = blockIdx.x * TILE, left = first + blockIdx.y * TILE;
    int x = threadIdx.x * WIDTH;

    // Unrolled, a thread starts all of its loads before it waits for the first.
#pragma unroll
    for (int step = 0; step < STEPS; step++) {
        int y = step * ROWS_AT_ONCE + threadIdx.y;
        Floats<WIDTH> loaded = {};
        if (top + y < rows && left + x < cols)
            loaded = *(const Floats<WIDTH> *)&in[(top + y) * cols + left + x];
        for (int i = 0; i < WIDTH; i++) // one by one: the tile's padded rows are not aligned
            tile[y][x + i] = loaded.at[i];
    }
    __syncthreads(); // each thread now reads elements that others wrote

#pragma unroll
    for (int step = 0; step < STEPS; step++) {
        int y = step * ROWS_AT_ONCE + threadIdx.y;
        Floats<WIDTH> turned;
        for (int i = 0; i < WIDTH; i++)
            turned.at[i] = tile[x + i][y];
        if (left + y < cols && top + x < rows)
            *(Floats<WIDTH> *)&out[(left + y) * rows + top + x] = turned;
    }
}

template <int WIDTH> void launch(int rows, int cols, const float *in, float *out) {
    dim3 block(TILE / WIDTH, THREADS / (TILE / WIDTH));
    for (size_t first = 0; first < cols; first += MOST_COLS) { // once, unless in is very wide
        int width = min(cols - (int)first, MOST_COLS);
        dim3 grid((rows - 1) / TILE + 1, (width - 1) / TILE + 1);
        transpose_kernel<WIDTH><<<grid, block>>>(rows, cols, first, in, out);
        CHECK(cudaGetLastError());
    }
}

void transpose(int rows, int cols, const float *in, float *out) {
    // A wide access must be aligned, and every row is only if its length is a multiple of four.
    if (rows % 4 == 0 && cols % 4 == 0)
        launch<4>(rows, cols, in, out);
    else
        launch<1>(rows, cols, in, out);
}
