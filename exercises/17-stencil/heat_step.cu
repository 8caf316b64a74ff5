// One step of the heat equation, from u into next. To have it marked, type: warpshop check

#include "check.cuh"

const float RATE = 0.2f;
const int WIDE = 32, HIGH = 8;      // a block's threads
const int MOST_ROWS = 65535 * HIGH; // a grid has at most 65535 blocks in y

__global__ void step_kernel(int rows, int cols, size_t first, const float *u, float *next) {
    size_t row = first + blockIdx.y * HIGH + threadIdx.y;
    size_t col = blockIdx.x * WIDE + threadIdx.x;
    if (row >= rows || col >= cols)
        return;

    size_t i = row * cols + col;
    float change = 0;
    // TODO: that is right for a cell on the edge. Work out the change for an inner one.
    next[i] = u[i] + RATE * change;
}

// The checker calls this on the host, with u and next in device memory.
void heat_step(int rows, int cols, const float *u, float *next) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless it is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / WIDE + 1, (height - 1) / HIGH + 1);
        step_kernel<<<grid, dim3(WIDE, HIGH)>>>(rows, cols, first, u, next);
        CHECK(cudaGetLastError());
    }
}
