// Threads that wait for one another, at barriers and in warp operations.
#pragma once
#include "grid.h"

namespace warpshop_cpu {

// It is a finding if the host calls `function`.
Thread &thread_calling(const char *function, Place place);

// __syncthreads() and warp_call(), for other parts of the runtime that the program has called.
void barrier_at(Place place);
long long warp_call_at(Place place, WarpCall call, unsigned mask, long long value, int lane = 0,
                       int width = WARP);

// The thread has ended, so it may have been the last that others were waiting for.
void stop_waiting_for(const Thread &thread);

// Answers __activemask(), once no lane of the warp can get any further.
void finish_active_masks(Block &block, unsigned warp);

// Every live thread of the block waits for another.
[[noreturn]] void report_deadlock(const Block &block);

} // namespace warpshop_cpu
