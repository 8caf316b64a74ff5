// thrust::device and thrust::cuda::par.
#pragma once
#include "system.h"
#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system::warpshop::detail {

struct par_t : execution_policy<par_t> {
    cudaStream_t stream = nullptr;

    par_t on(cudaStream_t chosen) const {
        par_t policy;
        policy.stream = chosen;
        return policy;
    }
    // An allocator is for temporary storage, which the sequential algorithms keep on the host.
    template <class Allocator> par_t operator()(Allocator &&) const {
        return *this;
    }
};

inline cudaStream_t stream_of(const par_t &policy) {
    return policy.stream;
}

} // namespace system::warpshop::detail

namespace cuda {
using system::warpshop::execution_policy, system::warpshop::tag;
inline constexpr system::warpshop::detail::par_t par{}, par_nosync{};
} // namespace cuda
THRUST_NAMESPACE_END
