// The online form finds the maximum and the total in one pass, so the row is read twice.
//
// A total is kept beside the maximum so far, and is scaled down whenever that rises.

#include <float.h>

#include "block.cuh"
#include "check.cuh"

const int THREADS = 256;

__global__ void softmax_kernel(int cols, const float *x, float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;

    float my_most = -FLT_MAX, my_total = 0; // not -INFINITY, which less itself is NaN
    for (size_t col = threadIdx.x; col < cols; col += THREADS) {
        float value = x[col], raised = fmaxf(my_most, value);
        my_total = my_total * expf(my_most - raised) + expf(value - raised);
        my_most = raised;
    }
    float most = block_max(my_most);
    float total = block_sum(my_total * expf(my_most - most));

    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        y[col] = expf(x[col] - most) / total;
}

void softmax(int rows, int cols, const float *x, float *y) {
    softmax_kernel<<<rows, THREADS>>>(cols, x, y);
    CHECK(cudaGetLastError());
}
