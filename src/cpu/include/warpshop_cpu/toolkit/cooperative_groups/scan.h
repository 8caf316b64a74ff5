// Scans over a tile or a coalesced group, and the operators that reductions share with them.
#pragma once
#pragma GCC system_header
#include <cooperative_groups.h>

namespace cooperative_groups {

#define WARPSHOP_OPERATOR(name, result) \
    template <class T> struct name {    \
        T operator()(T a, T b) const {  \
            return result;              \
        }                               \
    };
WARPSHOP_OPERATOR(plus, a + b)
WARPSHOP_OPERATOR(less, b < a ? b : a)
WARPSHOP_OPERATOR(greater, a < b ? b : a)
WARPSHOP_OPERATOR(bit_and, (a & b))
WARPSHOP_OPERATOR(bit_or, a | b)
WARPSHOP_OPERATOR(bit_xor, a ^ b)
#undef WARPSHOP_OPERATOR

namespace details {

template <class T, class Operator>
WARPSHOP_INLINE T scan(const Lanes &group, T value, Operator &combine, bool inclusive) {
    for (unsigned step = 1; step < group.size(); step *= 2) {
        const T earlier = group.shfl_up(value, step);
        if (group.thread_rank() >= step)
            value = combine(value, earlier);
    }
    if (inclusive)
        return value;
    value = group.shfl_up(value, 1);
    return group.thread_rank() ? value : T{};
}

template <unsigned SIZE, class T, class Operator>
WARPSHOP_INLINE T scan(const Warps<SIZE> &tile, T value, Operator &combine, bool inclusive) {
    const Lanes warp = {~0U};
    const T in_warp = scan(warp, value, combine, true);
    value = inclusive ? in_warp : warp.shfl_up(in_warp, 1);
    bool has_value = inclusive || warp.thread_rank() > 0;
    for (unsigned next = 32; next < SIZE; next += 32) {
        const T total = tile.shfl(in_warp, next - 1);
        if (tile.thread_rank() >= next)
            value = std::exchange(has_value, true) ? combine(value, total) : total;
    }
    return has_value ? value : T{};
}

} // namespace details

template <class Group, class T, class Operator = plus<T>>
WARPSHOP_INLINE T inclusive_scan(const Group &group, T value, Operator combine = {}) {
    return details::scan(group, value, combine, true);
}

template <class Group, class T, class Operator = plus<T>>
WARPSHOP_INLINE T exclusive_scan(const Group &group, T value, Operator combine = {}) {
    return details::scan(group, value, combine, false);
}

} // namespace cooperative_groups
