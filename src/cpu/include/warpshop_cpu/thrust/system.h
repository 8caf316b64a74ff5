// The model as a device system of Thrust. Each algorithm is Thrust's own sequential one, run on the
// host with leave to use device memory.
#pragma once
#include "../library.h"
#include <thrust/detail/config.h>
#include <thrust/detail/execution_policy.h>
#include <thrust/detail/seq.h>
#include <thrust/system/cpp/detail/execution_policy.h>
#include <type_traits>

THRUST_NAMESPACE_BEGIN
namespace detail {

// In a kernel, the sequential algorithms have no host memory to work in.
inline void *malloc(seq_t &, size_t bytes) {
    return ::warpshop_cpu::in_kernel()
               ? ::warpshop_cpu::library_allocate(bytes, ::warpshop_cpu::Space::device)
               : ::malloc(bytes);
}

} // namespace detail

namespace system::warpshop {

using Sequential = thrust::detail::seq_t;
template <class Derived> using host_policy = system::detail::sequential::execution_policy<Derived>;

struct tag;

template <class Derived> struct execution_policy : thrust::execution_policy<Derived> {
    using tag_type = tag;
    operator tag() const;
};
template <> struct execution_policy<tag> : thrust::execution_policy<tag> { using tag_type = tag; };
struct tag : execution_policy<tag> {};

template <class Derived> execution_policy<Derived>::operator tag() const {
    return {};
}

template <class Policy> cudaStream_t stream_of(const execution_policy<Policy> &) {
    return nullptr;
}

// Work that has both sides in it, such as a copy, is the device's.
template <class Device, class Host>
Device &select_system(execution_policy<Device> &device, host_policy<Host> &) {
    return static_cast<Device &>(device);
}
template <class Host, class Device>
Device &select_system(host_policy<Host> &, execution_policy<Device> &device) {
    return static_cast<Device &>(device);
}

// Thrust builds its other algorithms from these.
#define WARPSHOP_PASS_ON(name, Work)                                                     \
    template <class Policy, class... Arguments>                                          \
    auto name(execution_policy<Policy> &policy, Arguments... arguments)                  \
        ->decltype(name(std::declval<Sequential &>(), arguments...)) {                   \
        const ::warpshop_cpu::LibraryCall call(stream_of(static_cast<Policy &>(policy)), \
                                               ::warpshop_cpu::LibraryWork::Work);       \
        Sequential host;                                                                 \
        return name(host, arguments...);                                                 \
    }
WARPSHOP_PASS_ON(assign_value, copy)
WARPSHOP_PASS_ON(copy, copy)
WARPSHOP_PASS_ON(copy_n, copy)
WARPSHOP_PASS_ON(get_value, copy)
WARPSHOP_PASS_ON(iter_swap, copy)
WARPSHOP_PASS_ON(adjacent_difference, algorithm)
WARPSHOP_PASS_ON(copy_if, algorithm)
WARPSHOP_PASS_ON(exclusive_scan, algorithm)
WARPSHOP_PASS_ON(exclusive_scan_by_key, algorithm)
WARPSHOP_PASS_ON(find_if, algorithm)
WARPSHOP_PASS_ON(for_each, algorithm)
WARPSHOP_PASS_ON(for_each_n, algorithm)
WARPSHOP_PASS_ON(inclusive_scan, algorithm)
WARPSHOP_PASS_ON(inclusive_scan_by_key, algorithm)
WARPSHOP_PASS_ON(max_element, algorithm)
WARPSHOP_PASS_ON(merge, algorithm)
WARPSHOP_PASS_ON(merge_by_key, algorithm)
WARPSHOP_PASS_ON(min_element, algorithm)
WARPSHOP_PASS_ON(minmax_element, algorithm)
WARPSHOP_PASS_ON(partition, algorithm)
WARPSHOP_PASS_ON(reduce, algorithm)
WARPSHOP_PASS_ON(reduce_by_key, algorithm)
WARPSHOP_PASS_ON(remove_copy_if, algorithm)
WARPSHOP_PASS_ON(remove_if, algorithm)
WARPSHOP_PASS_ON(set_difference, algorithm)
WARPSHOP_PASS_ON(set_intersection, algorithm)
WARPSHOP_PASS_ON(set_symmetric_difference, algorithm)
WARPSHOP_PASS_ON(set_union, algorithm)
WARPSHOP_PASS_ON(stable_partition, algorithm)
WARPSHOP_PASS_ON(stable_partition_copy, algorithm)
WARPSHOP_PASS_ON(stable_sort, algorithm)
WARPSHOP_PASS_ON(stable_sort_by_key, algorithm)
WARPSHOP_PASS_ON(unique, algorithm)
WARPSHOP_PASS_ON(unique_by_key, algorithm)
WARPSHOP_PASS_ON(unique_by_key_copy, algorithm)
WARPSHOP_PASS_ON(unique_copy, algorithm)
#undef WARPSHOP_PASS_ON

template <class Policy> void *malloc(execution_policy<Policy> &, size_t bytes) {
    return ::warpshop_cpu::library_allocate(bytes, ::warpshop_cpu::Space::device);
}
template <class Policy, class Pointer> void free(execution_policy<Policy> &, Pointer pointer) {
    if constexpr (std::is_pointer_v<Pointer>)
        ::warpshop_cpu::library_free(pointer, ::warpshop_cpu::Space::device);
    else
        ::warpshop_cpu::library_free(pointer.get(), ::warpshop_cpu::Space::device);
}

} // namespace system::warpshop
THRUST_NAMESPACE_END
