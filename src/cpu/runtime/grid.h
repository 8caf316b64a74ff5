// The threads of a launch, and the order in which they run: one at a time, a warp at a time, a
// block at a time. A second block starts before the first ends only if the first waits for it.
#pragma once
#include "fibers.h"
#include "regions.h"
#include "report.h"
#include "sample.h"
#include "settings.h"

#include <memory>
#include <utility>

namespace warpshop_cpu {

struct WarpRequest {
    WarpCall call;
    unsigned mask;
    long long value;
    int lane, width;
    long long result;
};

struct Thread {
    Block *block;
    unsigned number;   // within its block
    Fiber *fiber;      // null before it starts and after it ends
    uint32_t acquired; // when it last looked at what other threads have published
    unsigned polls;
    const void *last_polled;
    const void *read_beside_swap; // what it last read that other threads swap
    Place waiting_at;
    WarpRequest request;
};

#define EACH_LANE(lane, mask) \
    for (unsigned rest = (mask), lane; rest && (lane = __builtin_ctz(rest), true); rest &= rest - 1)

// Each mask has a bit for each lane.
struct Warp {
    unsigned live, ready, polling, in_warp_call;
    uint32_t synced; // when all its lanes last met
    // If only some have met since: at [a * WARP + b], what lane a knows of lane b.
    std::vector<uint32_t> lanes_met;
};

// What a fence will publish at the block's next atomic or volatile write.
struct Fenced {
    uint64_t whose;
    uint32_t before;
};

// The contents of a shared array, kept while another block uses the storage.
struct Stash {
    Region *region;
    std::string contents, written;
    std::vector<Cell> cells;
    unsigned cell_shift;
};

struct Block {
    uint3 index;
    uint64_t number;
    uint32_t began, resumed, synced, acquired;
    uint32_t glimpsed; // by a relaxed atomic, which acquires only at a fence
    unsigned live, at_barrier, votes, barrier_votes;
    unsigned first_at_barrier;
    unsigned barriers; // that it has passed
    unsigned warp_now;
    unsigned first_at_end; // a thread that has come to the kernel's end, plus 1; or 0
    bool waits_for_grid;
    bool wrote_volatile,
        is_last;  // to global memory; and then a counter showed all others to be done
    bool signals; // some thread has used a fence, or waited for a value to change
    std::vector<Fenced> fenced;
    std::vector<Stash> stashes;
    Warp warps[MOST_BLOCK_THREADS / WARP];
    Thread threads[MOST_BLOCK_THREADS];
};

struct Operation;

struct Launch {
    Kernel kernel;
    dim3 grid, block;
    unsigned threads, warps; // in a block
    int device;
    uint32_t began;
    size_t shared_bytes, most_shared_bytes; // used so far by a block, and allowed
    uint64_t unstarted_blocks;
    // Arguments that point at the host's constants: nvcc copies only those that a kernel names.
    std::vector<const void *> host_constants;
    const Operation *operation;
    size_t count; // of launches so far
    bool cooperative;
    bool has_barrier = false, is_cut_short = false;
    // All accesses before the first time are in order with this launch's. So are its own from
    // before the second, its latest grid_sync().
    uint32_t settled = 0, synced = 0;
    uint64_t at_grid_sync = 0, ended_blocks = 0;
};

extern Launch launched;
extern __thread Thread *running; // null on the host

// Runs the launch that `launched` describes. Gives the error that stopped it, if any.
cudaError_t run_grid();

// Runs other threads until something sets this one's bit in `ready` again.
void suspend();
// Lets every other thread run before this one goes on.
void wait_a_turn();
// Counts a look at a value that another thread may change, and now and then lets the others run.
void poll(const void *address);
// End the running thread, and the whole launch.
[[noreturn]] void abandon_thread();
[[noreturn]] void abandon_launch(cudaError_t error);

// Whether the address is in threadIdx or its kin, as when one is passed by reference.
bool is_coordinate(const void *address);

// "thread 3 of block (1, 2)"
std::string thread_name(unsigned thread, uint64_t block);
// "thread 3 of block 1 in kernel add", or "the host"
std::string running_name();

} // namespace warpshop_cpu
