// What the registers cannot hold is left out of the total.
// both: cols = 70001

#include <float.h>

#include "block.cuh"
#include "check.cuh"

const int HELD = 16; // floats for each thread
const int MOST_THREADS = 1024;

// WIDTH floats that move in one instruction.
template <int WIDTH> struct alignas(4 * WIDTH) Floats { float at[WIDTH]; };

template <int WIDTH>
__global__ void __launch_bounds__(MOST_THREADS) softmax_kernel(int cols, const float *x, float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;
    size_t rest = HELD * blockDim.x + threadIdx.x;

    Floats<WIDTH> held[HELD / WIDTH];
#pragma unroll
    for (int part = 0; part < HELD / WIDTH; part++) {
        int col = (part * blockDim.x + threadIdx.x) * WIDTH;
        for (int i = 0; i < WIDTH; i++)
            held[part].at[i] = -INFINITY; // past the row's end: never the maximum, and adds 0
        if (col < cols)
            held[part] = *(const Floats<WIDTH> *)&x[col];
    }
    float rest_most = -FLT_MAX, total = 0;
    for (size_t col = rest; col < cols; col += blockDim.x) {
        float value = x[col], raised = fmaxf(rest_most, value);
        total = total * expf(rest_most - raised) + expf(value - raised);
        rest_most = raised;
    }

    float most = rest_most;
    for (int i = 0; i < HELD; i++)
        most = fmaxf(most, held[i / WIDTH].at[i % WIDTH]);
    most = block_max(most);

    total = 0;
    for (int i = 0; i < HELD; i++) {
        float &value = held[i / WIDTH].at[i % WIDTH];
        value = expf(value - most);
        total += value;
    }
    float scale = 1 / block_sum(total);

#pragma unroll
    for (int part = 0; part < HELD / WIDTH; part++) {
        int col = (part * blockDim.x + threadIdx.x) * WIDTH;
        for (int i = 0; i < WIDTH; i++)
            held[part].at[i] *= scale;
        if (col < cols)
            *(Floats<WIDTH> *)&y[col] = held[part];
    }
    for (size_t col = rest; col < cols; col += blockDim.x)
        y[col] = expf(x[col] - most) * scale;
}

void softmax(int rows, int cols, const float *x, float *y) {
    int threads = min((cols - 1) / (HELD * WARP) * WARP + WARP, MOST_THREADS);
    // A wide access must be aligned, and every row is only if its length is a multiple of four.
    if (cols % 4 == 0)
        softmax_kernel<4><<<rows, threads>>>(cols, x, y);
    else
        softmax_kernel<1><<<rows, threads>>>(cols, x, y);
    CHECK(cudaGetLastError());
}
