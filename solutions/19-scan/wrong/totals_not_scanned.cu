// The second pass is left out.
// both: hint: each warp, block or section gets the total of the one before it

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

const int WARP = 32;
const int THREADS = 256;
const int SECTION = 16 * THREADS; // elements for each block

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
    block.sync(); // everyone has read them before the next call writes them
    return sum;
}

// The block scans x from `start` up to `end`, on top of `carry`.
__device__ void walk(size_t start, size_t end, int carry, const int *x, int *sums) {
    for (int total; start < end; start += THREADS, carry += total) {
        size_t i = start + threadIdx.x;
        int sum = carry + block_scan(i < end ? x[i] : 0, &total);
        if (i < end)
            sums[i] = sum;
    }
}

__global__ void add_sections(int n, const int *x, int *totals) {
    size_t start = (size_t)blockIdx.x * SECTION, end = min(start + SECTION, (size_t)n);
    int mine = 0, total;
    for (size_t i = start + threadIdx.x; i < end; i += THREADS)
        mine += x[i];
    block_scan(mine, &total);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

__global__ void scan_totals(int sections, int *totals) {
    walk(0, sections, 0, totals, totals);
}

__global__ void scan_sections(int n, const int *x, const int *totals, int *sums) {
    size_t start = (size_t)blockIdx.x * SECTION, end = min(start + SECTION, (size_t)n);
    walk(start, end, blockIdx.x > 0 ? totals[blockIdx.x - 1] : 0, x, sums);
}

void scan(int n, const int *x, int *sums) {
    int sections = (n - 1) / SECTION + 1, *d_totals;
    CHECK(cudaMallocAsync(&d_totals, sections * sizeof(int), 0));
    add_sections<<<sections, THREADS>>>(n, x, d_totals);
    CHECK(cudaGetLastError());
    scan_sections<<<sections, THREADS>>>(n, x, d_totals, sums);
    CHECK(cudaGetLastError());
    CHECK(cudaFreeAsync(d_totals, 0)); // in the queue, so after the kernels
}
