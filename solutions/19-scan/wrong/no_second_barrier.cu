// A fast warp writes its next total over one that a slow warp has yet to read.
// model: shared-race

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

const int WARP = 32;
const int THREADS = 256;

// Each thread gets the sum of the values of threads 0 up to itself, and the block's `total`.
__device__ int block_scan(int value, int *total) {
    __shared__ int warp_totals[THREADS / WARP];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<WARP> warp = cg::tiled_partition<WARP>(block);

    int sum = cg::inclusive_scan(warp, value);
    if (warp.thread_rank() == WARP - 1)
        warp_totals[warp.meta_group_rank()] = sum;
    block.sync(); // every warp now reads the others' totals

    *total = 0;
    for (int other = 0; other < THREADS / WARP; other++) {
        sum += other < warp.meta_group_rank() ? warp_totals[other] : 0;
        *total += warp_totals[other];
    }
    return sum;
}

__global__ void scan_kernel(int n, const int *x, int *sums) {
    int carry = 0, total;
    for (size_t start = 0; start < n; start += THREADS, carry += total) {
        size_t i = start + threadIdx.x;
        int sum = carry + block_scan(i < n ? x[i] : 0, &total);
        if (i < n)
            sums[i] = sum;
    }
}

void scan(int n, const int *x, int *sums) {
    scan_kernel<<<1, THREADS>>>(n, x, sums);
    CHECK(cudaGetLastError());
}
