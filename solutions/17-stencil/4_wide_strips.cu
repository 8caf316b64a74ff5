// Make each strip four cells wide, and move them as one, where the plate's width keeps them
// aligned.

#include "check.cuh"

const float RATE = 0.2f;
const int THREADS = 256;
const int STRIP = 4;                 // rows for each thread
const int MOST_ROWS = 65535 * STRIP; // a grid has at most 65535 blocks in y

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

template <int WIDTH>
__global__ void step_kernel(int rows, int cols, size_t first, const float *u, float *next) {
    size_t top = first + blockIdx.y * STRIP, col = (blockIdx.x * THREADS + threadIdx.x) * WIDTH;
    if (col >= cols)
        return;

    // The strip, with a cell above and one below. Row -1 wraps round, and so fails the guard too.
    Floats<WIDTH> strip[STRIP + 2] = {};
    float west[STRIP + 2] = {}, east[STRIP + 2] = {};
#pragma unroll
    for (int y = 0; y < STRIP + 2; y++) {
        size_t row = top + y - 1, i = row * cols + col;
        if (row < rows)
            strip[y] = *(const Floats<WIDTH> *)&u[i];
        if (row < rows && y >= 1 && y <= STRIP) { // the threads on either side bring these to cache
            west[y] = col > 0 ? u[i - 1] : 0;
            east[y] = col + WIDTH < cols ? u[i + WIDTH] : 0;
        }
    }

#pragma unroll
    for (int y = 1; y <= STRIP; y++) {
        size_t row = top + y - 1;
        Floats<WIDTH> values = strip[y];
        for (int x = 0; x < WIDTH; x++) {
            float around = strip[y - 1].at[x] + strip[y + 1].at[x] +
                           (x > 0 ? strip[y].at[x - 1] : west[y]) +
                           (x < WIDTH - 1 ? strip[y].at[x + 1] : east[y]);
            if (row > 0 && row < rows - 1 && col + x > 0 && col + x < cols - 1)
                values.at[x] += RATE * (around - 4 * values.at[x]);
        }
        if (row < rows)
            *(Floats<WIDTH> *)&next[row * cols + col] = values;
    }
}

template <int WIDTH> void launch(int rows, int cols, const float *u, float *next) {
    for (size_t first = 0; first < rows; first += MOST_ROWS) { // once, unless it is very tall
        int height = min(rows - (int)first, MOST_ROWS);
        dim3 grid((cols - 1) / (THREADS * WIDTH) + 1, (height - 1) / STRIP + 1);
        step_kernel<WIDTH><<<grid, THREADS>>>(rows, cols, first, u, next);
        CHECK(cudaGetLastError());
    }
}

void heat_step(int rows, int cols, const float *u, float *next) {
    // A wide access must be aligned, and every row is only if its length is a multiple of four.
    if (cols % 4 == 0)
        launch<4>(rows, cols, u, next);
    else
        launch<1>(rows, cols, u, next);
}
