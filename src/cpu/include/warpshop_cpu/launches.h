// Launches without <<< >>>.
#pragma once
#include "language.h"
#include <utility>

enum cudaLaunchAttributeID {
    cudaLaunchAttributeIgnore,
    cudaLaunchAttributeCooperative = 2,
    cudaLaunchAttributePriority = 8
};
union cudaLaunchAttributeValue {
    char pad[64];
    int cooperative, priority;
};
struct cudaLaunchAttribute {
    cudaLaunchAttributeID id;
    cudaLaunchAttributeValue val;
};
struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    cudaLaunchAttribute *attrs;
    unsigned numAttrs;
};

namespace warpshop_cpu {

// Calls a kernel, given a pointer to each of its arguments.
using Unpacker = void (*)(const void *kernel, void **arguments);

// `inside` is any address in the kernel's code.
bool enrol(const void *inside, Unpacker unpacker);
// After configure(): makes that launch.
void call_kernel(const void *kernel, void **arguments);

// A priority is left out, since it changes only when a kernel runs.
WARPSHOP_INLINE void configure(const cudaLaunchConfig_t &wanted) {
    configure(wanted.gridDim, wanted.blockDim, wanted.dynamicSmemBytes, wanted.stream);
    for (unsigned i = 0; i < wanted.numAttrs; i++)
        if (wanted.attrs[i].id == cudaLaunchAttributeCooperative && wanted.attrs[i].val.cooperative)
            make_cooperative();
}

// The translator names `done` in a kernel, which has it set before main runs.
template <class Tag, class Signature> struct Enrolled;
template <class Tag, class... Parameters> struct Enrolled<Tag, void(Parameters...)> {
    template <size_t... I>
    static void call(const void *kernel, void **arguments, std::index_sequence<I...>) {
        ((void (*)(Parameters...))kernel)(*(std::remove_reference_t<Parameters> *)arguments[I]...);
    }
    static void unpack(const void *kernel, void **arguments) {
        call(kernel, arguments, std::index_sequence_for<Parameters...>());
    }
    static inline const bool done = enrol(Tag::address(), unpack);
};

} // namespace warpshop_cpu

// T is a kernel's own type, or void.
template <class T>
WARPSHOP_INLINE cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                             size_t shared_bytes = 0,
                                             cudaStream_t stream = nullptr) {
    warpshop_cpu::configure(grid, block, shared_bytes, stream);
    warpshop_cpu::call_kernel((const void *)kernel, arguments);
    return warpshop_cpu::launch_error();
}

template <class T>
WARPSHOP_INLINE cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block,
                                                        void **arguments, size_t shared_bytes = 0,
                                                        cudaStream_t stream = nullptr) {
    warpshop_cpu::configure(grid, block, shared_bytes, stream);
    warpshop_cpu::make_cooperative();
    warpshop_cpu::call_kernel((const void *)kernel, arguments);
    return warpshop_cpu::launch_error();
}

WARPSHOP_INLINE cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *wanted,
                                                const void *kernel, void **arguments) {
    warpshop_cpu::configure(*wanted);
    warpshop_cpu::call_kernel(kernel, arguments);
    return warpshop_cpu::launch_error();
}

template <class... Parameters, class... Arguments>
WARPSHOP_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *wanted,
                                               void (*kernel)(Parameters...),
                                               Arguments &&...arguments) {
    warpshop_cpu::configure(*wanted);
    kernel(static_cast<Arguments &&>(arguments)...);
    return warpshop_cpu::launch_error();
}
