// The work to share out: each value is replaced by its square root, found by Newton's method.
#pragma once

#include "check.cuh"

enum { MOST_GPUS = 16, THREADS = 256 };

// What one GPU takes: `count` values from `start`.
struct Part {
    size_t start, count;
};

__global__ void square_roots(float *values, size_t count, int steps) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    float value = values[i], root = 1;
    for (int step = 0; step < steps; step++)
        root = (root + value / root) / 2;
    values[i] = root;
}

// Queues the kernel on the current GPU, for values that are on that GPU. It does not wait.
static void launch_square_roots(float *d_values, size_t count) {
    const int steps = ON_CPU_MODEL ? 8 : 2000; // far more than it needs, to give a GPU real work
    if (count > 0)
        square_roots<<<(unsigned)((count + THREADS - 1) / THREADS), THREADS>>>(d_values, count,
                                                                               steps);
    CHECK(cudaGetLastError());
}
