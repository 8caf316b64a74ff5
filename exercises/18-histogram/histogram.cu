// bins[b] = how many of the n bytes of x equal b. To have it marked, type: warpshop check

#include "check.cuh"

const int BINS = 256;
const int THREADS = 256;

__global__ void histogram_kernel(size_t n, const unsigned char *x, unsigned *bins) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;

    // TODO: two threads can have the same byte.
    if (i < n)
        bins[x[i]] += 1;
}

// The checker calls this on the host, with x and the 256 bins in device memory.
void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    // TODO: the bins start as garbage, and this zeroes too few of them.
    CHECK(cudaMemsetAsync(bins, 0, BINS));
    histogram_kernel<<<(n - 1) / THREADS + 1, THREADS>>>(n, x, bins);
    CHECK(cudaGetLastError());
}
