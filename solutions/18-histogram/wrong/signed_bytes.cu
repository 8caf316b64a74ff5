// A signed char makes half of the bytes negative.
// both: elements of bins are wrong

#include "check.cuh"

const int BINS = 256;
const int THREADS = 256;

__global__ void histogram_kernel(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[abs((signed char)x[i])], 1);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    CHECK(cudaMemsetAsync(bins, 0, BINS * sizeof *bins));
    histogram_kernel<<<(n - 1) / THREADS + 1, THREADS>>>(n, x, bins);
    CHECK(cudaGetLastError());
}
