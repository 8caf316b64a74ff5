// Keep a copy of the bins for each lane, in that lane's own bank.
//
// The 32 threads of a warp then never meet in a bin or in a bank, whatever their bytes are.

#include "check.cuh"

const int BINS = 256, WARP = 32;
const int THREADS = 512;
const int PER_BLOCK = 524288; // bytes: many times the 8192 counts that a block zeroes and adds up

// `mine` is the lane's copy of bin 0. The same lane of every other warp shares it.
__device__ void count_four(unsigned *mine, unsigned word) {
    for (int byte = 0; byte < 4; byte++) // one instruction picks a byte, where >> and & take two
        atomicAdd(&mine[WARP * __byte_perm(word, 0, 0x4440 + byte)], 1);
}

__global__ void histogram_kernel(size_t n, const unsigned char *x, unsigned *bins) {
    __shared__ unsigned counts[BINS][WARP];
    int lane = threadIdx.x % WARP;
    for (int bin = threadIdx.x / WARP; bin < BINS; bin += THREADS / WARP)
        counts[bin][lane] = 0;
    __syncthreads(); // every bin is zero before anyone adds to it

    size_t start = (size_t)blockIdx.x * PER_BLOCK;
    int length = min(n - start, (size_t)PER_BLOCK);
    const uint4 *sixteens = (const uint4 *)&x[start];
#pragma unroll 4
    for (int i = threadIdx.x; i < length / 16; i += THREADS) {
        uint4 words = sixteens[i];
        count_four(&counts[0][lane], words.x);
        count_four(&counts[0][lane], words.y);
        count_four(&counts[0][lane], words.z);
        count_four(&counts[0][lane], words.w);
    }
    for (int i = length / 16 * 16 + threadIdx.x; i < length; i += THREADS) // up to 15 are left
        atomicAdd(&counts[x[start + i]][lane], 1);
    __syncthreads(); // everyone has finished adding before the bins are read

    for (int bin = threadIdx.x; bin < BINS; bin += THREADS) {
        unsigned total = 0;
        for (int copy = 0; copy < WARP; copy++) // each lane starts in a different bank
            total += counts[bin][(lane + copy) % WARP];
        if (total)
            atomicAdd(&bins[bin], total);
    }
}

void histogram(size_t n, const unsigned char *x, unsigned *bins) {
    CHECK(cudaMemsetAsync(bins, 0, BINS * sizeof *bins));
    histogram_kernel<<<(n - 1) / PER_BLOCK + 1, THREADS>>>(n, x, bins);
    CHECK(cudaGetLastError());
}
