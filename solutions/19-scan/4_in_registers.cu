// Load a whole section into registers at once, four to a load, and scan it there with one barrier.

#include <limits.h>

#include "check.cuh"
#include "section.cuh"

const int MOST_SECTIONS = INT_MAX / SECTION + 1;

__device__ int totals[MOST_SECTIONS];

__global__ void add_sections(int n, const int *x) {
    int start = blockIdx.x * SECTION, total;
    int4 held[LOADS];
    load_section(held, n - start, x + start);
    scan_stretches(held, &total);
    if (threadIdx.x == 0)
        totals[blockIdx.x] = total;
}

// One block. Each total becomes the sum of those before it.
__global__ void scan_totals(int sections) {
    cg::thread_block_tile<WARP> warp = cg::tiled_partition<WARP>(cg::this_thread_block());
    for (int start = 0, carry = 0; start < sections; start += WARP) {
        int i = start + threadIdx.x, mine = i < sections ? totals[i] : 0;
        int sum = carry + cg::inclusive_scan(warp, mine);
        if (i < sections)
            totals[i] = sum - mine;
        carry = warp.shfl(sum, WARP - 1);
    }
}

__global__ void scan_sections(int n, const int *x, int *sums) {
    int start = blockIdx.x * SECTION, total;
    int4 held[LOADS];
    load_section(held, n - start, x + start);
    int before = totals[blockIdx.x] + scan_stretches(held, &total);
    store_section(held, before, n - start, sums + start);
}

void scan(int n, const int *x, int *sums) {
    int sections = (n - 1) / SECTION + 1;
    add_sections<<<sections, THREADS>>>(n, x);
    CHECK(cudaGetLastError());
    scan_totals<<<1, WARP>>>(sections);
    CHECK(cudaGetLastError());
    scan_sections<<<sections, THREADS>>>(n, x, sums);
    CHECK(cudaGetLastError());
}
