// Each block overwrites the others' counts.
// gpu: at n = 70001
// model: FAILED histogram

#include "check.cuh"

const int BINS = 256;
const int THREADS = 256;
const int PER_BLOCK = 65536; // bytes: many times BINS, so that the last step costs little

__global__ void histogram_kernel(size_t n, const unsigned char *x, unsigned *bins) {
    __shared__ unsigned counts[BINS];
    for (int bin = threadIdx.x; bin < BINS; bin += THREADS)
        counts[bin] = 0;
    __syncthreads(); // every bin is zero before anyone adds to it

    size_t start = (size_t)blockIdx.x * PER_BLOCK;
    int length = min(n - start, (size_t)PER_BLOCK);
    for (int i = threadIdx.x; i < length; i += THREADS)
        atomicAdd(&counts[x[start + i]], 1);
    __syncthreads(); // everyone has finished adding before the bins are read

    for (int bin = threadIdx.x; bin < BINS; bin += THREADS)
        atomicExch(&bins[bin], counts[bin]);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    CHECK(cudaMemsetAsync(bins, 0, BINS * sizeof *bins));
    histogram_kernel<<<(n - 1) / PER_BLOCK + 1, THREADS>>>(n, x, bins);
    CHECK(cudaGetLastError());
}
