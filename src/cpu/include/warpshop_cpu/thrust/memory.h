// The memory of device_vector and universal_vector.
#pragma once
#include "system.h"
#include <thrust/detail/pointer.h>
#include <thrust/detail/reference.h>
#include <thrust/mr/allocator.h>
#include <thrust/mr/memory_resource.h>

THRUST_NAMESPACE_BEGIN
namespace detail {
template <class T, class Allocator> class vector_base;
}

namespace system::warpshop {

template <class T> using pointer = thrust::pointer<T, tag, thrust::tagged_reference<T, tag>>;
template <class T>
using universal_pointer = thrust::pointer<T, tag, std::add_lvalue_reference_t<T>>;

template <::warpshop_cpu::Space SPACE, class Pointer>
struct resource final : mr::memory_resource<Pointer> {
    Pointer do_allocate(size_t bytes, size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        return Pointer(::warpshop_cpu::library_allocate(bytes, SPACE));
    }
    void do_deallocate(Pointer memory, size_t, size_t = THRUST_MR_DEFAULT_ALIGNMENT) override {
        ::warpshop_cpu::library_free(memory.get(), SPACE);
    }
};

using memory_resource = resource<::warpshop_cpu::Space::device, pointer<void>>;
using universal_memory_resource = resource<::warpshop_cpu::Space::managed, universal_pointer<void>>;
using universal_host_pinned_memory_resource =
    resource<::warpshop_cpu::Space::pinned, universal_pointer<void>>;

template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator =
    mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = thrust::detail::vector_base<T, Allocator>;
template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

} // namespace system::warpshop
THRUST_NAMESPACE_END
