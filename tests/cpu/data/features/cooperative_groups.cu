#include "../support.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

__device__ int group_sum(cg::thread_group group, int *room, int value) {
    const int rank = group.thread_rank();
    for (int step = group.size() / 2; step > 0; step /= 2) {
        room[rank] = value;
        group.sync();
        if (rank < step)
            value += room[rank + step];
        cg::sync(group);
    }
    return rank == 0 ? value : -1;
}

__global__ void any_group(int *out) {
    __shared__ int room[64];
    cg::thread_block block = cg::this_thread_block();
    const int i = block.thread_rank();
    out[i] = group_sum(block, room, i);
    out[i] += group_sum(cg::tiled_partition<8>(block), room + i / 8 * 8, i);
    block.sync();
    out[i] += 1000 * group_sum(cg::tiled_partition(block, 4), room + i / 4 * 4, i);
}

struct Pair {
    double a, b;
};

template <class Work> __global__ void each(int *out, Work work) {
    const int i = cg::this_thread_block().thread_rank();
    out[i] = work(cg::this_thread_block(), i);
}

#define TRY(label, ...)                                                                       \
    each<<<1, dim3(16, 8)>>>(out, [] __device__(cg::thread_block block, int i) -> int { __VA_ARGS__; }); \
    show(label, out, 128)

int main() {
    int *out = zeros<int>(128);
    any_group<<<1, 64>>>(out);
    show("any group", out, 64);
    TRY("ranks", auto t = cg::tiled_partition<4>(cg::tiled_partition<16>(block));
        return t.meta_group_size() * 100 + t.meta_group_rank() * 10 + t.thread_rank());
    TRY("shuffles", auto t = cg::tiled_partition<8>(block);
        return t.shfl(i, 3) + 2 * t.shfl_up(i, 2) + 3 * t.shfl_down(i, 3) + 4 * t.shfl_xor(i, 5));
    TRY("struct", Pair p = cg::tiled_partition<4>(block).shfl(Pair{1.0 * i, 2.0 * i}, 1); return p.a + p.b);
    TRY("votes", auto t = cg::tiled_partition<8>(block);
        return t.ballot(i % 3 == 0) + 256 * t.any(i == 9) + 512 * t.all(i < 12) + 1024 * t.match_any(i / 3));
    TRY("reduce", cg::thread_block_tile<16> t = cg::tiled_partition<16>(block);
        return cg::reduce(t, i, cg::plus<int>()) + cg::reduce(t, i % 7, cg::greater<int>()));
    TRY("scans", auto t = cg::tiled_partition<8>(block);
        return 1000 * cg::inclusive_scan(t, i) + cg::exclusive_scan(t, i));
    TRY("binary", auto g = cg::binary_partition(cg::tiled_partition<32>(block), i % 3 == 0);
        return 1000 * cg::reduce(g, i, cg::plus<int>()) + 32 * g.thread_rank() + g.size());
    TRY("labeled", auto g = cg::labeled_partition(cg::tiled_partition<32>(block), i % 5);
        return 1000 * cg::exclusive_scan(g, i) + g.shfl(i, 2));
    // How the active threads are grouped is up to the GPU, but each gets one ticket.
    TRY("coalesced", __shared__ int tickets; if (i == 0) tickets = 0; block.sync();
        if (i % 3 == 0) {
            cg::coalesced_group g = cg::coalesced_threads();
            if (g.thread_rank() == 0)
                atomicAdd(&tickets, g.size());
        }
        block.sync(); return tickets);
    TRY("large tiles", __shared__ cg::block_tile_memory<128> room;
        auto t = cg::tiled_partition<64>(cg::this_thread_block(room));
        return 1000 * cg::reduce(t, i, cg::plus<int>()) + cg::exclusive_scan(t, i) + t.any(i == 70) + t.shfl(i, 40));
}
