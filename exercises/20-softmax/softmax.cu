// Each row of y is the exponentials of that row of x, divided by their total. Both are rows x cols.
// To have it marked, type: warpshop check

#include "block.cuh"
#include "check.cuh"

const int THREADS = 256;

// Both kernels have a block for each row, and move their pointers to that row.
__global__ void find_totals(int cols, const float *x, float *totals) {
    x += (size_t)blockIdx.x * cols;
    float total = 0;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        total += expf(x[col]); // TODO: this overflows. Subtract the row's maximum, here and below.
    total = block_sum(total);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

__global__ void divide(int cols, const float *x, const float *totals, float *y) {
    x += (size_t)blockIdx.x * cols;
    y += (size_t)blockIdx.x * cols;
    for (size_t col = threadIdx.x; col < cols; col += THREADS)
        y[col] = expf(x[col]) / totals[blockIdx.x];
}

// The checker calls this on the host, with x and y in device memory.
void softmax(int rows, int cols, const float *x, float *y) {
    float *d_totals;
    CHECK(cudaMallocAsync(&d_totals, rows * sizeof(float), 0));
    find_totals<<<rows, THREADS>>>(cols, x, d_totals);
    CHECK(cudaGetLastError());
    divide<<<rows, THREADS>>>(cols, x, d_totals, y);
    CHECK(cudaGetLastError());
    CHECK(cudaFreeAsync(d_totals, 0)); // in the queue, so after the kernels
}
