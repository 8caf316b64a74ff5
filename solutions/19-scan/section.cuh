// How the last two rungs scan one section: a block holds all of it in registers.
#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

const int WARP = 32;
const int THREADS = 256;
const int LOADS = 16; // int4s for each thread
const int SECTION = THREADS * LOADS * 4;

// Each warp has one stretch of the section, and each of its loads is of 128 neighbours.
__device__ inline int place_of(int load) {
    return 4 * ((threadIdx.x / WARP * LOADS + load) * WARP + threadIdx.x % WARP);
}

// x is the section's start, from which `length` elements are left.
__device__ inline void load_section(int4 (&held)[LOADS], int length, const int *x) {
    if (length >= SECTION) {
#pragma unroll
        for (int load = 0; load < LOADS; load++)
            held[load] = *(const int4 *)&x[place_of(load)];
        return;
    }
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        int i = place_of(load);
        held[load] = make_int4(i < length ? x[i] : 0, i + 1 < length ? x[i + 1] : 0,
                               i + 2 < length ? x[i + 2] : 0, i + 3 < length ? x[i + 3] : 0);
    }
}

// Scans each warp's stretch. Gives the sum of the stretches before it, and the section's `total`.
__device__ inline int scan_stretches(int4 (&held)[LOADS], int *total) {
    __shared__ int warp_totals[THREADS / WARP];
    cg::thread_block_tile<WARP> warp = cg::tiled_partition<WARP>(cg::this_thread_block());
    int carry = 0;
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        int4 &four = held[load];
        int sum = cg::inclusive_scan(warp, four.x + four.y + four.z + four.w);
        int last = carry + sum;
        four =
            make_int4(last - four.w - four.z - four.y, last - four.w - four.z, last - four.w, last);
        carry += warp.shfl(sum, WARP - 1);
    }
    if (warp.thread_rank() == 0)
        warp_totals[warp.meta_group_rank()] = carry;
    __syncthreads(); // every warp now reads the others' totals

    int before = *total = 0;
    for (int other = 0; other < THREADS / WARP; other++) {
        before += other < warp.meta_group_rank() ? warp_totals[other] : 0;
        *total += warp_totals[other];
    }
    return before;
}

__device__ inline void store_section(const int4 (&held)[LOADS], int before, int length, int *sums) {
#pragma unroll
    for (int load = 0; load < LOADS; load++) {
        int i = place_of(load);
        int4 four = held[load];
        four = make_int4(before + four.x, before + four.y, before + four.z, before + four.w);
        if (i + 4 <= length) {
            *(int4 *)&sums[i] = four;
        } else {
            for (int j = 0; i + j < length; j++) // up to three are left over
                sums[i + j] = j == 0 ? four.x : j == 1 ? four.y : four.z;
        }
    }
}
