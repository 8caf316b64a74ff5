// The tile is read before it is whole.
// model: shared-race
// gpu: FAILED heat_step
// needs: compute-sanitizer

#include "check.cuh"

const float RATE = 0.2f;
const int WIDE = 32, HIGH = 8;      // a block's threads
const int MOST_ROWS = 65535 * HIGH; // a grid has at most 65535 blocks in y

__global__ void step_kernel(int rows, int cols, size_t first, const float *u, float *next) {
    __shared__ float tile[HIGH + 2][WIDE + 2];
    size_t row = first + blockIdx.y * HIGH + threadIdx.y;
    size_t col = blockIdx.x * WIDE + threadIdx.x;
    size_t i = row * cols + col;
    int y = threadIdx.y + 1, x = threadIdx.x + 1;
    bool on_plate = row < rows && col < cols;
    bool is_inner = row > 0 && row < rows - 1 && col > 0 && col < cols - 1;

    if (on_plate)
        tile[y][x] = u[i];
    // Only an inner cell needs its neighbours, and it is sure to have all four.
    if (is_inner && (y == 1 || y == HIGH))
        tile[y == 1 ? 0 : HIGH + 1][x] = u[y == 1 ? i - cols : i + cols];
    if (is_inner && (x == 1 || x == WIDE))
        tile[y][x == 1 ? 0 : WIDE + 1] = u[x == 1 ? i - 1 : i + 1];

    if (is_inner) {
        float around = tile[y - 1][x] + tile[y + 1][x] + tile[y][x - 1] + tile[y][x + 1];
        next[i] = tile[y][x] + RATE * (around - 4 * tile[y][x]);
    } else if (on_plate) {
        next[i] = tile[y][x];
    }
}

void heat_step(int rows, int cols, const float *u, float *next) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless it is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / WIDE + 1, (height - 1) / HIGH + 1);
        step_kernel<<<grid, dim3(WIDE, HIGH)>>>(rows, cols, first, u, next);
        CHECK(cudaGetLastError());
    }
}
