// Give each thread a strip of a column, and keep it in registers.
//
// Each value then serves as the cell, and as the neighbour of those above and below. The thread
// also has many loads on their way at once, which is what fills the memory's pipes.

#include "check.cuh"

const float RATE = 0.2f;
const int THREADS = 256;
const int STRIP = 4;                 // rows for each thread
const int MOST_ROWS = 65535 * STRIP; // a grid has at most 65535 blocks in y

__global__ void step_kernel(int rows, int cols, size_t first, const float *u, float *next) {
    size_t top = first + blockIdx.y * STRIP, col = blockIdx.x * THREADS + threadIdx.x;
    if (col >= cols)
        return;

    // The strip, with a cell above and one below. Row -1 wraps round, and so fails the guard too.
    float strip[STRIP + 2];
#pragma unroll
    for (int y = 0; y < STRIP + 2; y++)
        strip[y] = top + y - 1 < rows ? u[(top + y - 1) * cols + col] : 0;

#pragma unroll
    for (int y = 1; y <= STRIP; y++) {
        size_t row = top + y - 1, i = row * cols + col;
        float value = strip[y];
        if (row > 0 && row < rows - 1 && col > 0 && col < cols - 1)
            value += RATE * (strip[y - 1] + strip[y + 1] + u[i - 1] + u[i + 1] - 4 * value);
        if (row < rows)
            next[i] = value;
    }
}

void heat_step(int rows, int cols, const float *u, float *next) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless it is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / THREADS + 1, (height - 1) / STRIP + 1);
        step_kernel<<<grid, THREADS>>>(rows, cols, first, u, next);
        CHECK(cudaGetLastError());
    }
}
