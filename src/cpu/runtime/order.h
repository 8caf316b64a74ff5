// Whether an earlier access is certain to come before what the running thread does now.
//
// One clock ticks at every launch, barrier, warp meeting and fence, and an access records its
// reading. Order then comes from four things: being the same thread, a barrier or warp meeting
// in between, a launch that comes first (see timeline.h), or publication: a fence and then an
// atomic or volatile write by the first thread's block, and after that an atomic or volatile read
// by the second.
#pragma once
#include "grid.h"
#include "repeats.h"

namespace warpshop_cpu {

extern uint32_t now;

inline uint32_t tick() {
    forget_repeats();
    if (++now == 0)
        unsupported("more barriers than the CPU model can count");
    return now;
}

uint32_t start_ordering();
void note_resumed(Block &block);
void note_barrier(Block &block);
void note_warp_meeting(Block &block, unsigned warp, unsigned lanes);
void note_fence(Thread &thread, bool beyond_block);
void publish(Block &block);

inline void acquire(Thread &thread) {
    thread.acquired = now;
}

// The number of the block that ran at that time of this launch.
uint64_t block_at(uint32_t time);

bool ordered_indirectly(Access earlier, const Thread &thread);

WARPSHOP_INLINE bool ordered(Access earlier, const Thread &thread) {
    if (earlier.time < launched.settled)
        return true;
    const Block &block = *thread.block;
    if (earlier.time >= block.resumed) {
        if (earlier.thread() == thread.number || earlier.time < block.synced)
            return true;
        if (earlier.thread() / WARP == thread.number / WARP &&
            block.warps[thread.number / WARP].synced > earlier.time)
            return true;
        if (block.warps[thread.number / WARP].lanes_met.empty() && !block.signals)
            return false;
    } else if (earlier.time < block.began && earlier.time >= launched.synced &&
               !(thread.acquired | block.acquired)) {
        return false;
    }
    return ordered_indirectly(earlier, thread);
}

} // namespace warpshop_cpu
