// Cooperative groups, on the model's barriers and warp functions. Whatever waits is inlined, so
// that a finding names the program's line, and two calls of sync() are two barriers.
#pragma once
#pragma GCC system_header
#include <cuda_runtime.h>

#define _COOPERATIVE_GROUPS_H_

namespace cooperative_groups {

namespace details {

WARPSHOP_INLINE unsigned rank_in_block() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
WARPSHOP_INLINE unsigned block_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
}
WARPSHOP_INLINE unsigned lanes_below() {
    return (1U << rank_in_block() % 32) - 1;
}
// The lanes of the caller's tile, whose size is a power of two.
WARPSHOP_INLINE unsigned tile_lanes(unsigned size) {
    return ~0U >> (32 - size) << (rank_in_block() % 32 & ~(size - 1));
}

// A group within one warp. A thread's rank is its place among the lanes in the mask.
struct Lanes {
    unsigned mask, meta_rank, meta_size;

    WARPSHOP_INLINE unsigned num_threads() const {
        return __popc(mask);
    }
    WARPSHOP_INLINE unsigned size() const {
        return num_threads();
    }
    WARPSHOP_INLINE unsigned thread_rank() const {
        return __popc(mask & lanes_below());
    }
    WARPSHOP_INLINE unsigned meta_group_rank() const {
        return meta_rank;
    }
    WARPSHOP_INLINE unsigned meta_group_size() const {
        return meta_size;
    }
    WARPSHOP_INLINE void sync() const {
        __syncwarp(mask);
    }

    template <class T> WARPSHOP_INLINE T shfl(T value, unsigned rank) const {
        return from_rank(value, rank % size());
    }
    template <class T> WARPSHOP_INLINE T shfl_up(T value, unsigned step) const {
        return from_rank(value, thread_rank() - step);
    }
    template <class T> WARPSHOP_INLINE T shfl_down(T value, unsigned step) const {
        return from_rank(value, thread_rank() + step);
    }

    WARPSHOP_INLINE int any(int predicate) const {
        return __any_sync(mask, predicate);
    }
    WARPSHOP_INLINE int all(int predicate) const {
        return __all_sync(mask, predicate);
    }
    WARPSHOP_INLINE unsigned ballot(int predicate) const {
        return ranks_of(__ballot_sync(mask, predicate));
    }
    template <class T> WARPSHOP_INLINE unsigned match_any(T value) const {
        return ranks_of(__match_any_sync(mask, value));
    }
    template <class T> WARPSHOP_INLINE unsigned match_all(T value, int &same) const {
        return ranks_of(__match_all_sync(mask, value, &same));
    }

    // Beyond either end of the group, a thread gets its own value.
    template <class T> WARPSHOP_INLINE T from_rank(T value, unsigned rank) const {
        const int lane = rank < size() ? __fns(mask, 0, rank + 1) : rank_in_block() % 32;
        long long words[(sizeof value + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (long long &word : words)
            word = __shfl_sync(mask, word, lane);
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }

    unsigned ranks_of(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned rest = mask, rank = 0; rest; rest &= rest - 1, rank++)
            ranks |= (lanes & rest & -rest ? 1U : 0U) << rank;
        return ranks;
    }
};

// A tile of several warps. They meet, as on a GPU, at a counter in shared memory.
template <unsigned SIZE> struct Warps {
    unsigned meta_rank, meta_size;

    WARPSHOP_INLINE static unsigned thread_rank() {
        return rank_in_block() % SIZE;
    }
    WARPSHOP_INLINE unsigned meta_group_rank() const {
        return meta_rank;
    }
    WARPSHOP_INLINE unsigned meta_group_size() const {
        return meta_size;
    }

    __device__ static unsigned *arrivals() {
        __shared__ unsigned tile_arrivals[1024 / SIZE];
        return &tile_arrivals[rank_in_block() / SIZE];
    }
    WARPSHOP_INLINE static void sync() {
        __syncwarp();
        if (thread_rank() % 32 == 0) {
            __threadfence_block();
            const unsigned round = atomicAdd(arrivals(), 1) / (SIZE / 32);
            while (atomicOr(arrivals(), 0) / (SIZE / 32) == round) {
            }
            __threadfence_block();
        }
        __syncwarp();
    }

    // Every thread must ask for the same rank.
    template <class T> WARPSHOP_INLINE __device__ static T shfl(T value, unsigned rank) {
        __shared__ T tile_values[1024 / SIZE];
        if (thread_rank() == rank % SIZE)
            tile_values[rank_in_block() / SIZE] = value;
        sync();
        value = tile_values[rank_in_block() / SIZE];
        sync();
        return value;
    }
    WARPSHOP_INLINE static int any(int predicate) {
        const int in_warp = __any_sync(~0U, predicate);
        int found = 0;
        for (unsigned first = 0; first < SIZE; first += 32)
            found |= shfl(in_warp, first);
        return found;
    }
    WARPSHOP_INLINE static int all(int predicate) {
        return !any(!predicate);
    }
};

} // namespace details

struct thread_block {
    struct arrival_token {};

    WARPSHOP_INLINE static void sync() {
        __syncthreads();
    }
    WARPSHOP_INLINE static unsigned thread_rank() {
        return details::rank_in_block();
    }
    WARPSHOP_INLINE static unsigned num_threads() {
        return details::block_threads();
    }
    WARPSHOP_INLINE static unsigned size() {
        return num_threads();
    }
    WARPSHOP_INLINE static dim3 group_index() {
        return blockIdx;
    }
    WARPSHOP_INLINE static dim3 thread_index() {
        return threadIdx;
    }
    WARPSHOP_INLINE static dim3 dim_threads() {
        return blockDim;
    }
    WARPSHOP_INLINE static dim3 group_dim() {
        return blockDim;
    }
    // For a block, the toolkit too waits only in the second half.
    WARPSHOP_INLINE static arrival_token barrier_arrive() {
        return {};
    }
    WARPSHOP_INLINE static void barrier_wait(arrival_token &&) {
        sync();
    }
};

struct grid_group {
    struct arrival_token {};

    static bool is_valid() {
        return warpshop_cpu::is_cooperative();
    }
    WARPSHOP_INLINE static void sync() {
        warpshop_cpu::grid_sync();
    }
    WARPSHOP_INLINE static arrival_token barrier_arrive() {
        return {};
    }
    WARPSHOP_INLINE static void barrier_wait(arrival_token &&) {
        sync();
    }
    WARPSHOP_INLINE static unsigned long long block_rank() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    WARPSHOP_INLINE static unsigned long long num_blocks() {
        return 1ULL * gridDim.x * gridDim.y * gridDim.z;
    }
    WARPSHOP_INLINE static unsigned long long thread_rank() {
        return block_rank() * details::block_threads() + details::rank_in_block();
    }
    WARPSHOP_INLINE static unsigned long long num_threads() {
        return num_blocks() * details::block_threads();
    }
    WARPSHOP_INLINE static unsigned long long size() {
        return num_threads();
    }
    WARPSHOP_INLINE static dim3 block_index() {
        return blockIdx;
    }
    WARPSHOP_INLINE static dim3 dim_blocks() {
        return gridDim;
    }
    WARPSHOP_INLINE static dim3 group_dim() {
        return gridDim;
    }
    static dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

struct coalesced_group : details::Lanes {};

template <unsigned SIZE, class Parent = void> struct thread_block_tile;

template <unsigned SIZE>
struct thread_block_tile<SIZE, void>
    : std::conditional_t<(SIZE > 32), details::Warps<SIZE>, details::Lanes> {
    static_assert(SIZE && SIZE <= 1024 && !(SIZE & (SIZE - 1)), "a tile's size is a power of two");

    static constexpr unsigned num_threads() {
        return SIZE;
    }
    static constexpr unsigned size() {
        return SIZE;
    }
    template <class T> WARPSHOP_INLINE T shfl_xor(T value, unsigned bits) const {
        return this->from_rank(value, this->thread_rank() ^ bits);
    }
};

template <unsigned SIZE, class Parent> struct thread_block_tile : thread_block_tile<SIZE> {
    WARPSHOP_INLINE thread_block_tile(const thread_block_tile<SIZE> &tile)
        : thread_block_tile<SIZE>(tile) {}
};

// Any group, for a function that takes them all.
class thread_group {
  public:
    thread_group(const details::Lanes &group)
        : mask(group.mask), rank(group.thread_rank()), threads(group.size()) {}
    thread_group(const thread_block &group) : rank(group.thread_rank()), threads(group.size()) {}
    thread_group(const grid_group &group)
        : is_grid(true), rank(group.thread_rank()), threads(group.size()) {}

    WARPSHOP_INLINE void sync() const {
        mask ? __syncwarp(mask) : is_grid ? grid_group::sync() : thread_block::sync();
    }
    unsigned long long thread_rank() const {
        return rank;
    }
    unsigned long long num_threads() const {
        return threads;
    }
    unsigned long long size() const {
        return threads;
    }

  private:
    unsigned mask = 0; // of a group within a warp
    bool is_grid = false;
    unsigned long long rank, threads;

    friend coalesced_group tiled_partition(const thread_group &parent, unsigned size);
};

// Large tiles need this before sm_80.
template <unsigned MOST_THREADS = 1024> struct block_tile_memory {};

WARPSHOP_INLINE thread_block this_thread_block() {
    return {};
}
template <unsigned N> WARPSHOP_INLINE thread_block this_thread_block(block_tile_memory<N> &) {
    return {};
}
WARPSHOP_INLINE grid_group this_grid() {
    return {};
}
WARPSHOP_INLINE thread_block_tile<1> this_thread() {
    return {{details::tile_lanes(1), details::rank_in_block(), details::block_threads()}};
}
WARPSHOP_INLINE coalesced_group coalesced_threads() {
    return {{__activemask(), 0, 1}};
}

template <unsigned SIZE, class Parent>
WARPSHOP_INLINE thread_block_tile<SIZE, Parent> tiled_partition(const Parent &parent) {
    const unsigned rank = parent.thread_rank() / SIZE, tiles = (parent.size() + SIZE - 1) / SIZE;
    if constexpr (SIZE <= 32) {
        return thread_block_tile<SIZE>{{details::tile_lanes(SIZE), rank, tiles}};
    } else {
        parent.sync(); // an earlier tile of this size may be using the counter
        if (details::Warps<SIZE>::thread_rank() == 0)
            *details::Warps<SIZE>::arrivals() = 0;
        parent.sync();
        return thread_block_tile<SIZE>{{rank, tiles}};
    }
}

WARPSHOP_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)))
        __trap(); // as the toolkit does
    const unsigned tile = parent.rank / size, tiles = (parent.threads + size - 1) / size;
    const unsigned in_warp = details::block_threads() - details::rank_in_block() / 32 * 32;
    unsigned mask = details::tile_lanes(size) & (in_warp < 32 ? (1U << in_warp) - 1 : ~0U);
    if (parent.mask) {
        mask = 0;
        for (unsigned rank = tile * size; rank < (tile + 1) * size && rank < parent.threads; rank++)
            mask |= 1U << __fns(parent.mask, 0, rank + 1);
    }
    return {{mask, tile, tiles}};
}

template <class Label>
WARPSHOP_INLINE coalesced_group labeled_partition(const details::Lanes &parent, Label label) {
    const unsigned mask = __match_any_sync(parent.mask, label);
    const unsigned firsts = __ballot_sync(parent.mask, !(mask & details::lanes_below()));
    return {{mask, unsigned(__popc(firsts & ((mask & -mask) - 1))), unsigned(__popc(firsts))}};
}

WARPSHOP_INLINE coalesced_group binary_partition(const details::Lanes &parent, bool predicate) {
    const unsigned mask = __match_any_sync(parent.mask, predicate);
    return mask == parent.mask ? coalesced_group{{mask, 0, 1}}
                               : coalesced_group{{mask, predicate, 2}};
}

template <class Group> WARPSHOP_INLINE void sync(const Group &group) {
    group.sync();
}
template <class Group> WARPSHOP_INLINE auto thread_rank(const Group &group) {
    return group.thread_rank();
}
template <class Group> WARPSHOP_INLINE auto group_size(const Group &group) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
WARPSHOP_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
WARPSHOP_INLINE auto invoke_one_broadcast(const Group &group, Function &&function,
                                          Arguments &&...arguments) {
    std::decay_t<decltype(function(static_cast<Arguments &&>(arguments)...))> result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
