// The everyday calls of the CUDA runtime.
#pragma once
#include "api_types.h"

extern "C" {
const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();

cudaError_t cudaGetDeviceCount(int *count);
cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();

cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal);
cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned flags = 0);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned flags);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer);

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream = nullptr);
cudaError_t cudaMemset(void *to, int value, size_t bytes);
cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream = nullptr);
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                 cudaStream_t stream = nullptr);

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data);
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags = 0);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop);
}

// For programs that drive the model, such as the kernel checker.
namespace warpshop_cpu {
// Profiles the launches between the two calls; the second prints the counts.
void profile_start();
void profile_print();

struct SeenLaunch {
    const char *kernel;
    dim3 grid, block;
    const char *refusal;  // why a GPU would refuse it, or null
    const void *function; // null once the program has asked how large a block may be
    const void *place;    // for line_of()
};

// Any of the functions may be null.
struct Steering {
    bool last_block_first, ignore_global_races;
    // Unwritten shared memory holds NaNs, so that the results show whether a read of it mattered.
    // That read is then no finding until report_forgiven_read() is called.
    bool forgive_shared_reads;
    double deadline; // in processor seconds, if not 0: a long launch that would pass it needs a GPU
    // Around a launch, or a copy within device memory. If the first gives false, that is left out.
    bool (*work_begins)();
    void (*work_ends)();
    void (*launched)(const SeenLaunch &launch);
    void (*shares_nothing)(const char *kernel); // it has a barrier, but used no shared memory
    void (*stops)(const char *lacking);         // at a finding, with null, or for want of that
    // With these two, a size too large to run is sampled: see runtime/sample.h.
    bool (*supply)(const void *unwritten, size_t bytes, bool by_first_block);
    void (*sample_ends)(); // it does not return
};
void steer(const Steering &steering);
// Exits, with status 1, if a read has been forgiven since the last steer().
void report_forgiven_read();
// As "sum.cu:12".
const char *line_of(const void *place);
} // namespace warpshop_cpu

// What the templates below call.
namespace warpshop_cpu {
// These fail unless `symbol` is a device variable. A copy has it as `to` or as `from` too.
cudaError_t find_symbol(void **address, size_t *size, const volatile void *symbol);
cudaError_t copy_symbol(void *to, const void *from, const volatile void *symbol, size_t bytes,
                        size_t offset, cudaMemcpyKind kind, cudaStream_t stream);
cudaError_t kernel_attributes(cudaFuncAttributes *attributes, const void *kernel);
cudaError_t set_kernel_attribute(const void *kernel, cudaFuncAttribute attribute, int value);
cudaError_t blocks_per_multiprocessor(int *blocks, int threads, size_t shared_bytes);
cudaError_t best_block_size(int *blocks, int *threads, size_t shared_bytes, int most_threads);
} // namespace warpshop_cpu

// As in the toolkit, the calls that hand back a pointer take any pointer type.
template <class T> WARPSHOP_INLINE cudaError_t cudaMalloc(T **pointer, size_t bytes) {
    return cudaMalloc((void **)pointer, bytes);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync((void **)pointer, bytes, stream);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width,
                                            size_t height) {
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMallocManaged(T **pointer, size_t bytes,
                                              unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void **)pointer, bytes, flags);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
    return cudaMallocHost((void **)pointer, bytes, flags);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc((void **)pointer, bytes, flags);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned flags) {
    return cudaHostGetDevicePointer((void **)pointer, host, flags);
}

namespace warpshop_cpu {
// A symbol is named either by itself or, in the toolkit's C interface, by a void pointer to it.
template <class T> const volatile void *symbol_address(const T &symbol) {
    return __builtin_addressof(symbol);
}
inline const volatile void *symbol_address(const void *&&symbol) {
    return symbol;
}
} // namespace warpshop_cpu

template <class T> cudaError_t cudaGetSymbolAddress(void **address, T &&symbol) {
    return warpshop_cpu::find_symbol(address, nullptr, warpshop_cpu::symbol_address((T &&) symbol));
}
template <class T> cudaError_t cudaGetSymbolSize(size_t *size, T &&symbol) {
    return warpshop_cpu::find_symbol(nullptr, size, warpshop_cpu::symbol_address((T &&) symbol));
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyToSymbolAsync(T &&symbol, const void *from, size_t bytes,
                                                    size_t offset = 0,
                                                    cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                    cudaStream_t stream = nullptr) {
    void *to = (void *)warpshop_cpu::symbol_address((T &&) symbol);
    return warpshop_cpu::copy_symbol(to, from, to, bytes, offset, kind, stream);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, T &&symbol, size_t bytes,
                                                      size_t offset = 0,
                                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                      cudaStream_t stream = nullptr) {
    void *from = (void *)warpshop_cpu::symbol_address((T &&) symbol);
    return warpshop_cpu::copy_symbol(to, from, from, bytes, offset, kind, stream);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyToSymbol(T &&symbol, const void *from, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    const cudaError_t error = cudaMemcpyToSymbolAsync((T &&) symbol, from, bytes, offset, kind);
    return error ? error : cudaDeviceSynchronize();
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, T &&symbol, size_t bytes,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    const cudaError_t error = cudaMemcpyFromSymbolAsync(to, (T &&) symbol, bytes, offset, kind);
    return error ? error : cudaDeviceSynchronize();
}

// Old names, which CUDA 12 still has.
#define cudaThreadSynchronize cudaDeviceSynchronize
#define cudaThreadExit cudaDeviceReset

template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
    return warpshop_cpu::kernel_attributes(attributes, (const void *)kernel);
}
template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
    return warpshop_cpu::set_kernel_attribute((const void *)kernel, attribute, value);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T *, cudaFuncCache preference) {
    return cudaDeviceSetCacheConfig(preference);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T, int threads,
                                                          size_t shared_bytes) {
    return warpshop_cpu::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T,
                                               size_t shared_bytes = 0, int most_threads = 0) {
    return warpshop_cpu::best_block_size(blocks, threads, shared_bytes, most_threads);
}
