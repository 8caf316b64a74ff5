// Asynchronous copies to shared memory, on which the pipelines and barriers are built.
#pragma once
#pragma GCC system_header
#include <cuda_runtime.h>

void __pipeline_memcpy_async(void *shared, const void *global, size_t bytes, size_t zeros = 0);
void __pipeline_commit();
// Waits for this thread's copies, but for those in its last `groups` commits and any since.
void __pipeline_wait_prior(size_t groups);

namespace warpshop_cpu {

// One thread's share of a copy of any size, between any two places, by `threads` threads.
// `alignment` is what the program has promised of both addresses and the size.
void copy_async(void *to, const void *from, size_t bytes, size_t alignment, size_t rank,
                size_t threads);

// Gives this thread's uncommitted copies to a barrier. They are over once that phase is seen to
// end.
void tie_copies(const void *barrier, unsigned phase);
void finish_tied_copies(const void *barrier, unsigned phase);

} // namespace warpshop_cpu
