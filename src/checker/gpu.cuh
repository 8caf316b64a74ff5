// The back end's part that only a GPU has. src/compile/kernel-cc turns the student's calls of
// cudaNAME into calls of warpshop_cudaNAME, so that the checker sees each launch and each copy.
#pragma once

#include "core.h"

#if CUDART_VERSION >= 13000
extern "C" cudaError_t __cudaLaunchKernel(cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t);
#endif

namespace warpshop::backend {

void steer(const Steering &) {}
void print_profile() {}
void trace_note(const char *, const void *, const char *) {}
void end_trace() {}
void report_forgiven_read() {}
void warn_of_leaks(size_t, size_t) {}

size_t allocation_count() {
    return 0;
}

const char *source_line(const void *) {
    return nullptr;
}

struct Kernel {
    const void *function;
    const char *name;
    cudaFuncAttributes attributes;
};

// Asking takes too long to do it at every launch of a kernel that is being timed.
static const Kernel &kernel_at(const void *function) {
    static Kernel known[64];
    Kernel &kernel = known[(uintptr_t)function / 16 % 61];
    if (kernel.function != function) {
        kernel = {function, "a kernel"};
#if CUDART_VERSION >= 12030
        cudaFuncGetName(&kernel.name, function);
#endif
        cudaFuncGetAttributes(&kernel.attributes, function);
    }
    return kernel;
}

static const char *refusal_of(const Kernel &kernel, dim3 grid, dim3 block, cudaError_t error) {
    const double threads = (double)block.x * block.y * block.z;
    if (!grid.x || !grid.y || !grid.z)
        return "its grid has no blocks";
    if (threads == 0 || threads > 1024 || block.z > 64)
        return "a block may have 1 to 1024 threads in all, and 64 in z";
    if (grid.x > INT_MAX || grid.y > 65535 || grid.z > 65535)
        return "a grid may have 2147483647 blocks in x, and 65535 in y and in z";
    if (threads <= kernel.attributes.maxThreadsPerBlock)
        return cudaGetErrorString(error);
    return error == cudaErrorLaunchOutOfResources
               ? "its blocks need more than the 65536 registers that a block may have"
               : "its blocks have more threads than its __launch_bounds__";
}

template <typename Call> static cudaError_t own_work(Call call) {
    if (!heard::own_work_begins())
        return cudaSuccess;
    const cudaError_t error = call();
    heard::own_work_ends();
    return error;
}

template <typename Call>
static cudaError_t launch(const void *function, dim3 grid, dim3 block, size_t shared, Call call) {
    const Kernel &kernel = kernel_at(function);
    if (!strncmp(kernel.name, "_ZN6thrust", 10) || !strncmp(kernel.name, "_ZN3cub", 7))
        return call();
    const cudaError_t error = own_work(call);
    heard::launch({kernel.name,
                   {grid.x, grid.y, grid.z},
                   {block.x, block.y, block.z},
                   error ? refusal_of(kernel, grid, block, error) : nullptr});
    if (kernel.attributes.localSizeBytes && !kernel.attributes.sharedSizeBytes && !shared)
        heard::shares_nothing(kernel.name);
    return error;
}

static bool is_on_device(const void *pointer) {
    cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
           attributes.type == cudaMemoryTypeDevice;
}

template <typename Call> static cudaError_t watched_copy(void *to, cudaMemcpyKind kind, Call call) {
    const bool within = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault;
    return within && is_on_device(to) ? own_work(call) : call();
}

#define LAUNCHER(name, Function)                                                                 \
    cudaError_t warpshop_##name(Function function, dim3 grid, dim3 block, void **arguments,      \
                                size_t shared, cudaStream_t stream) {                            \
        return launch(function, grid, block, shared,                                             \
                      [&] { return ::name(function, grid, block, arguments, shared, stream); }); \
    }

extern "C" {

LAUNCHER(cudaLaunchKernel, const void *)
LAUNCHER(cudaLaunchCooperativeKernel, const void *)
#if CUDART_VERSION >= 13000
LAUNCHER(__cudaLaunchKernel, cudaKernel_t)
#endif

cudaError_t warpshop_cudaLaunchKernelExC(const cudaLaunchConfig_t *how, const void *function,
                                         void **arguments) {
    return launch(function, how->gridDim, how->blockDim, how->dynamicSmemBytes,
                  [&] { return cudaLaunchKernelExC(how, function, arguments); });
}

cudaError_t warpshop_cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
    heard::launch({"a graph", {1, 1, 1}, {1, 1, 1}});
    return own_work([&] { return cudaGraphLaunch(graph, stream); });
}

cudaError_t warpshop_cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    return watched_copy(to, kind, [&] { return cudaMemcpy(to, from, bytes, kind); });
}

cudaError_t warpshop_cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return watched_copy(to, kind, [&] { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}

cudaError_t warpshop_cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
    return watched_copy(to, kind, [&] {
        return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
    });
}

cudaError_t warpshop_cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                                       size_t from_pitch, size_t width, size_t height,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
    return watched_copy(to, kind, [&] {
        return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream);
    });
}

} // extern "C"

} // namespace warpshop::backend
