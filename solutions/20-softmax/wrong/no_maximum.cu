// Nothing is subtracted, so expf overflows.
// both: hint: the total has overflowed

#include "block.cuh"
#include "check.cuh"

const int THREADS = 256;

__global__ void softmax_kernel(int cols, const float *x, float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;

    float most = -INFINITY;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        most = fmaxf(most, x[col]);
    most = 0;

    float total = 0;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        total += expf(x[col] - most);
    total = block_sum(total);

    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        y[col] = expf(x[col] - most) / total;
}

void softmax(int rows, int cols, const float *x, float *y) {
    softmax_kernel<<<rows, THREADS>>>(cols, x, y);
    CHECK(cudaGetLastError());
}
