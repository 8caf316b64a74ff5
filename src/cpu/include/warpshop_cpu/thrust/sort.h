// As on a GPU, a kernel's thread sorts in place. The host's way would need memory to work in.
#pragma once
#include "system.h"
#include <thrust/system/detail/sequential/insertion_sort.h>
#include <thrust/system/detail/sequential/sort.h>

THRUST_NAMESPACE_BEGIN
namespace system::detail::sequential {

template <class Keys, class Less>
void stable_sort(thrust::detail::seq_t &policy, Keys first, Keys last, Less less) {
    if (::warpshop_cpu::in_kernel())
        insertion_sort(first, last, less);
    else
        stable_sort(static_cast<execution_policy<thrust::detail::seq_t> &>(policy), first, last,
                    less);
}

template <class Keys, class Values, class Less>
void stable_sort_by_key(thrust::detail::seq_t &policy, Keys first, Keys last, Values values,
                        Less less) {
    if (::warpshop_cpu::in_kernel())
        insertion_sort_by_key(first, last, values, less);
    else
        stable_sort_by_key(static_cast<execution_policy<thrust::detail::seq_t> &>(policy), first,
                           last, values, less);
}

} // namespace system::detail::sequential
THRUST_NAMESPACE_END
