// A running maximum of -INFINITY, less a masked element, is NaN.
// both: is -?nan

#include <float.h>

#include "block.cuh"
#include "check.cuh"

const int THREADS = 256;

__global__ void softmax_kernel(int cols, const float *x, float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;

    float my_most = -INFINITY, my_total = 0;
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
