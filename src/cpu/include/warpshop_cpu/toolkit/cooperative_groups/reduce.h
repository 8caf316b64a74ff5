// Reductions over a tile or a coalesced group. Every thread gets the result.
#pragma once
#pragma GCC system_header
#include "scan.h"

namespace cooperative_groups {

template <class T, class Operator>
WARPSHOP_INLINE T reduce(const coalesced_group &group, T value, Operator combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

// Within a warp it adds in the toolkit's order, so floats round alike.
template <unsigned SIZE, class Parent, class T, class Operator>
WARPSHOP_INLINE T reduce(const thread_block_tile<SIZE, Parent> &tile, T value, Operator combine) {
    if constexpr (SIZE <= 32) {
        for (unsigned step = SIZE / 2; step > 0; step /= 2)
            value = combine(value, tile.shfl_xor(value, step));
    } else {
        const T in_warp = reduce(tiled_partition<32>(tile), value, combine);
        value = tile.shfl(in_warp, 0);
        for (unsigned first = 32; first < SIZE; first += 32)
            value = combine(value, tile.shfl(in_warp, first));
    }
    return value;
}

} // namespace cooperative_groups
