// The bytes that do not fill a wide load are dropped.
// both: hint: the last few bytes are left out

#include "check.cuh"

const int BINS = 256;
const int THREADS = 256;
const int PER_BLOCK = 65536; // bytes: a multiple of 16, so that each block's are aligned

__device__ void count_four(unsigned *counts, unsigned word) {
    for (int shift = 0; shift < 32; shift += 8)
        atomicAdd(&counts[word >> shift & 0xff], 1);
}

__global__ void histogram_kernel(size_t n, const unsigned char *x, unsigned *bins) {
    __shared__ unsigned counts[BINS];
    for (int bin = threadIdx.x; bin < BINS; bin += THREADS)
        counts[bin] = 0;
    __syncthreads(); // every bin is zero before anyone adds to it

    size_t start = (size_t)blockIdx.x * PER_BLOCK;
    int length = min(n - start, (size_t)PER_BLOCK);
    const uint4 *sixteens = (const uint4 *)&x[start];
    for (int i = threadIdx.x; i < length / 16; i += THREADS) {
        uint4 words = sixteens[i];
        count_four(counts, words.x);
        count_four(counts, words.y);
        count_four(counts, words.z);
        count_four(counts, words.w);
    }
    for (int i = length + threadIdx.x; i < length; i += THREADS) // up to 15 are left
        atomicAdd(&counts[x[start + i]], 1);
    __syncthreads(); // everyone has finished adding before the bins are read

    for (int bin = threadIdx.x; bin < BINS; bin += THREADS)
        atomicAdd(&bins[bin], counts[bin]);
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    CHECK(cudaMemsetAsync(bins, 0, BINS * sizeof *bins));
    histogram_kernel<<<(n - 1) / PER_BLOCK + 1, THREADS>>>(n, x, bins);
    CHECK(cudaGetLastError());
}
