// One pass: each block posts its total, and looks back over the posts of those before it.
//
// x is then read once, and not twice. The method is Merrill and Garland's decoupled look-back.

#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <limits.h>

#include "check.cuh"
#include "section.cuh"

const int MOST_SECTIONS = INT_MAX / SECTION + 1;
const int BLOCKS = 3; // that each multiprocessor should hold

// A post has its kind in the top half and its sum in the bottom, so that they arrive together.
typedef unsigned long long Post;
typedef cuda::atomic_ref<Post, cuda::thread_scope_device> SharedPost;
enum Kind { NOTHING_YET, OWN_TOTAL, RUNNING_TOTAL };

struct Board {
    Post tickets;
    Post posts[MOST_SECTIONS];
};

__device__ Board board;

__device__ void post(int section, Kind kind, int sum) {
    SharedPost(board.posts[section])
        .store((Post)kind << 32 | (unsigned)sum, cuda::memory_order_relaxed);
}

// The sum of every section before this one. A warp reads 32 posts at a time, nearest first, and
// stops at one with a running total.
__device__ int look_back(const cg::thread_block_tile<WARP> &warp, int section) {
    int before = 0;
    for (int other = section - 1 - (int)warp.thread_rank();; other -= WARP) {
        Post seen = (Post)RUNNING_TOTAL << 32; // before the first section, the total is 0
        while (other >= 0 &&
               !(seen = SharedPost(board.posts[other]).load(cuda::memory_order_relaxed))) {
        }
        unsigned running = warp.ballot(seen >> 32 == RUNNING_TOTAL);
        bool counts = !running || warp.thread_rank() < __ffs(running);
        before += cg::reduce(warp, counts ? (int)seen : 0, cg::plus<int>());
        if (running)
            return before;
    }
}

__global__ void __launch_bounds__(THREADS, BLOCKS) scan_kernel(int n, const int *x, int *sums) {
    __shared__ int section, sections_before;
    // Not blockIdx.x: blocks may start in any order, and one must only wait for those that have.
    if (threadIdx.x == 0)
        section = atomicAdd(&board.tickets, 1);
    __syncthreads(); // everyone now reads the ticket

    int start = section * SECTION, total;
    int4 held[LOADS];
    load_section(held, n - start, x + start);
    int before = scan_stretches(held, &total);

    cg::thread_block_tile<WARP> warp = cg::tiled_partition<WARP>(cg::this_thread_block());
    if (warp.meta_group_rank() == 0) {
        if (warp.thread_rank() == 0)
            post(section, OWN_TOTAL, total);
        int sum = look_back(warp, section);
        if (warp.thread_rank() == 0) {
            post(section, RUNNING_TOTAL, sum + total);
            sections_before = sum;
        }
    }
    __syncthreads(); // everyone now reads what the first warp found
    store_section(held, sections_before + before, n - start, sums + start);
}

void scan(int n, const int *x, int *sums) {
    int sections = (n - 1) / SECTION + 1;
    void *d_board;
    CHECK(cudaGetSymbolAddress(&d_board, board));
    CHECK(cudaMemsetAsync(d_board, 0, (1 + sections) * sizeof(Post))); // the last call's posts
    scan_kernel<<<sections, THREADS>>>(n, x, sums);
    CHECK(cudaGetLastError());
}
