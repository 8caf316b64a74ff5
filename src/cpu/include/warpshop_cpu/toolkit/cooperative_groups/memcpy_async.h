// Asynchronous copies that a group shares out among its threads.
#pragma once
#pragma GCC system_header
#include "../../async_copies.h"
#include <cooperative_groups.h>

namespace cooperative_groups {

// The size may be a cuda::aligned_size_t.
template <class Group, class T, class Size>
WARPSHOP_INLINE void memcpy_async(const Group &group, T *to, const T *from, const Size &bytes) {
    warpshop_cpu::copy_async(to, from, size_t(bytes), 1, group.thread_rank(), group.size());
    __pipeline_commit();
}

// These two sizes count elements.
template <class Group, class T, class Room, class Count>
WARPSHOP_INLINE void memcpy_async(const Group &group, T *to, const Room &room, const T *from,
                                  const Count &count) {
    cooperative_groups::memcpy_async(group, to, from, min(size_t(room), size_t(count)) * sizeof(T));
}

template <unsigned NEWEST, class Group> WARPSHOP_INLINE void wait_prior(const Group &group) {
    __pipeline_wait_prior(NEWEST);
    group.sync();
}

template <class Group> WARPSHOP_INLINE void wait(const Group &group) {
    wait_prior<0>(group);
}

} // namespace cooperative_groups
