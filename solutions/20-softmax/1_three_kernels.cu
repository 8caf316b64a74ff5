// A kernel for each step, with a block for each row: its maximum, its total, and the division.

#include "block.cuh"
#include "check.cuh"

const int THREADS = 256;

__global__ void find_maxima(int cols, const float *x, float *maxima) {
    x += (size_t)blockIdx.x * cols;
    float most = -INFINITY;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        most = fmaxf(most, x[col]);
    most = block_max(most);
    if (threadIdx.x == 0)
        maxima[blockIdx.x] = most;
}

__global__ void find_totals(int cols, const float *x, const float *maxima, float *totals) {
    x += (size_t)blockIdx.x * cols;
    float most = maxima[blockIdx.x], total = 0;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        total += expf(x[col] - most);
    total = block_sum(total);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

__global__ void divide(int cols, const float *x, const float *maxima, const float *totals,
                       float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;
    float most = maxima[blockIdx.x], total = totals[blockIdx.x];
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        y[col] = expf(x[col] - most) / total;
}

void softmax(int rows, int cols, const float *x, float *y) {
    float *d_maxima, *d_totals;
    CHECK(cudaMallocAsync(&d_maxima, rows * sizeof(float), 0));
    CHECK(cudaMallocAsync(&d_totals, rows * sizeof(float), 0));
    find_maxima<<<rows, THREADS>>>(cols, x, d_maxima);
    CHECK(cudaGetLastError());
    find_totals<<<rows, THREADS>>>(cols, x, d_maxima, d_totals);
    CHECK(cudaGetLastError());
    divide<<<rows, THREADS>>>(cols, x, d_maxima, d_totals, y);
    CHECK(cudaGetLastError());
    CHECK(cudaFreeAsync(d_maxima, 0)); // in the queue, so after the kernels
    CHECK(cudaFreeAsync(d_totals, 0));
}
