// CUDA's keywords, and what the translator turns kernels, launches and variables into.
#pragma once
#include "api_types.h"
#include <stdio.h>

#define __CUDACC__ 1
#define __CUDA_ARCH_LIST__ 860
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
// A program's device code gets this from cpucc. The model itself and the checker have one side
// only.
#ifdef WARPSHOP_CPU_HOST_ONLY
#define __CUDA_ARCH__ __CUDA_ARCH_LIST__
#endif

// These stay in the text for the translator, and are macros because programs test for them.
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#define __forceinline__ inline
#define __noinline__
#define __grid_constant__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
#define CUDART_CB

namespace warpshop_cpu {

// Each shared array has this much unused room on either side, so that a stray index meets no other.
constexpr size_t SHARED_MARGIN = 64 * 1024;
constexpr size_t PAGE = 4096;
extern char dynamic_shared[];

enum class Space : unsigned char { device, constant, managed, pinned, shared };

// An array's columns are its last dimension, if it has several. A size that is not known is 0.
struct Shape {
    size_t element_bytes, columns;
};
template <class T> constexpr Shape SHAPE = {sizeof(T), 0};
template <class T, size_t N> constexpr Shape SHAPE<T[N]> = SHAPE<T>;
template <class T, size_t M, size_t N>
constexpr Shape SHAPE<T[M][N]> = {SHAPE<T>.element_bytes,
                                  sizeof(T) == SHAPE<T>.element_bytes ? N : SHAPE<T[N]>.columns};

template <class T> WARPSHOP_INLINE Shape shape_of(T *) {
    constexpr size_t ELEMENT_BYTES = SHAPE<T>.element_bytes, COLUMNS = SHAPE<T>.columns;
    return {ELEMENT_BYTES, COLUMNS};
}
// For an array of no constant size, whose declaration is the only error worth reporting.
Shape shape_of(const volatile void *);

// Makes a variable known to the model. It starts on a page of its own.
bool declare(const volatile void *variable, size_t bytes, const char *name, Space space,
             Shape shape);

// What stood between <<< and >>>. The kernel that is called next takes it.
void configure(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);

// After configure(): all the blocks of that launch run at once, and may call grid_sync().
void make_cooperative();
// The error of the launch that has just been made, which cudaGetLastError() will give too.
cudaError_t launch_error();

// For each pointer that the kernel is given, before it runs.
void check_argument(const void *pointer, const char *name);

struct Kernel {
    const char *name;
    unsigned most_threads; // from __launch_bounds__
    const void *arguments; // a closure, of which each thread gets its own copy
    size_t argument_bytes;
    void (*body)(void *arguments);
};
void run_kernel(const Kernel &kernel);

template <class Body> void call_body(void *body) {
    (*static_cast<Body *>(body))();
}

template <class Body>
WARPSHOP_INLINE void launch(const char *name, unsigned most_threads, const Body &body) {
    run_kernel({name, most_threads, &body, sizeof body, call_body<Body>});
}

// The running thread has come to the end of its kernel, and not to a return.
void reach_end();
// Of the atomic that is called next.
void result_is_unused();
// One of the first two arguments of the copy that is called next. The size is SIZE_MAX if unknown.
void note_object(int argument, const volatile void *address, size_t bytes);

// Whether a kernel, or a library's algorithm for the device, is running.
bool runs_device_code();

// Chooses the side of a __host__ __device__ function, which may be constexpr.
#if __GNUC__ >= 9
constexpr bool on_device() {
    return !__builtin_is_constant_evaluated() && runs_device_code();
}
#else
inline bool on_device() {
    return runs_device_code();
}
#endif

constexpr bool step() {
    return true;
}

constexpr unsigned launch_bounds(unsigned threads = 1024, unsigned = 0, unsigned = 0) {
    return threads;
}

} // namespace warpshop_cpu

// The C library functions that kernels may call, or that may be given device memory, go through
// the model.
#ifndef WARPSHOP_CPU_HOST_ONLY
extern "C" {
void *memcpy(void *, const void *, size_t) noexcept __asm__("warpshop_cpu_memcpy");
void *memmove(void *, const void *, size_t) noexcept __asm__("warpshop_cpu_memcpy");
void *memset(void *, int, size_t) noexcept __asm__("warpshop_cpu_memset");
void free(void *) noexcept __asm__("warpshop_cpu_free");
size_t fwrite(const void *, size_t, size_t, FILE *) __asm__("warpshop_cpu_fwrite");
int printf(const char *, ...) __asm__("warpshop_cpu_printf");
void __assert_fail(const char *, const char *, unsigned, const char *) noexcept
    __asm__("warpshop_cpu_assert_fail");
}
#endif
