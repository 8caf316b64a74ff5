// The everyday calls of the CUDA runtime.
#pragma once
#include "api_types.h"
#include "steering.h"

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
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit);
cudaError_t cudaDeviceGetPCIBusId(char *text, int length, int device);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device,
                                      int peer);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();

cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(cudaPitchedPtr *box, cudaExtent extent);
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

// Each of these has a form that ends in Async too, which takes a stream.
#define WARPSHOP_BOTH_FORMS(name, ...) \
    cudaError_t name(__VA_ARGS__);     \
    cudaError_t name##Async(__VA_ARGS__, cudaStream_t stream = nullptr);
WARPSHOP_BOTH_FORMS(cudaMemcpy, void *to, const void *from, size_t bytes, cudaMemcpyKind kind)
WARPSHOP_BOTH_FORMS(cudaMemcpy2D, void *to, size_t to_pitch, const void *from, size_t from_pitch,
                    size_t width, size_t height, cudaMemcpyKind kind)
WARPSHOP_BOTH_FORMS(cudaMemcpy3D, const cudaMemcpy3DParms *box)
WARPSHOP_BOTH_FORMS(cudaMemcpyPeer, void *to, int to_device, const void *from, int from_device,
                    size_t bytes)
WARPSHOP_BOTH_FORMS(cudaMemset, void *to, int value, size_t bytes)
WARPSHOP_BOTH_FORMS(cudaMemset2D, void *to, size_t pitch, int value, size_t width, size_t height)
WARPSHOP_BOTH_FORMS(cudaMemset3D, cudaPitchedPtr to, int value, cudaExtent extent)
#undef WARPSHOP_BOTH_FORMS

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned flags);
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

// What the templates below call.
namespace warpshop_cpu {
// These fail unless `symbol` is a device variable. A copy has it as `to` or as `from` too.
cudaError_t find_symbol(void **address, size_t *size, const volatile void *symbol);
cudaError_t copy_symbol(void *to, const void *from, const volatile void *symbol, size_t bytes,
                        size_t offset, cudaMemcpyKind kind, cudaStream_t stream, bool waits);
cudaError_t advise(const void *pointer, size_t bytes, cudaStream_t stream);
void check_fill_value(double value, size_t element_bytes);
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
template <class T>
WARPSHOP_INLINE cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t,
                                                    cudaStream_t stream) {
    return cudaMallocAsync((void **)pointer, bytes, stream);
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
    return warpshop_cpu::copy_symbol(to, from, to, bytes, offset, kind, stream, false);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, T &&symbol, size_t bytes,
                                                      size_t offset = 0,
                                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                      cudaStream_t stream = nullptr) {
    void *from = (void *)warpshop_cpu::symbol_address((T &&) symbol);
    return warpshop_cpu::copy_symbol(to, from, from, bytes, offset, kind, stream, false);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyToSymbol(T &&symbol, const void *from, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    void *to = (void *)warpshop_cpu::symbol_address((T &&) symbol);
    return warpshop_cpu::copy_symbol(to, from, to, bytes, offset, kind, nullptr, true);
}
template <class T>
WARPSHOP_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, T &&symbol, size_t bytes,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    void *from = (void *)warpshop_cpu::symbol_address((T &&) symbol);
    return warpshop_cpu::copy_symbol(to, from, from, bytes, offset, kind, nullptr, true);
}

// These see the value before it becomes an int, and the type of the elements.
template <class T, class Value, size_t BYTES = sizeof(+*(T *)0 + 0) ? sizeof(T) : 0>
WARPSHOP_INLINE cudaError_t cudaMemset(T *to, Value value, size_t bytes) {
    warpshop_cpu::check_fill_value(double(value), BYTES);
    return cudaMemset((void *)to, int(value), bytes);
}
template <class T, class Value, size_t BYTES = sizeof(+*(T *)0 + 0) ? sizeof(T) : 0>
WARPSHOP_INLINE cudaError_t cudaMemsetAsync(T *to, Value value, size_t bytes,
                                            cudaStream_t stream = nullptr) {
    warpshop_cpu::check_fill_value(double(value), BYTES);
    return cudaMemsetAsync((void *)to, int(value), bytes, stream);
}

WARPSHOP_INLINE cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    return {width, height, depth};
}
WARPSHOP_INLINE cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    return {x, y, z};
}
WARPSHOP_INLINE cudaPitchedPtr make_cudaPitchedPtr(void *start, size_t pitch, size_t width,
                                                   size_t height) {
    return {start, pitch, width, height};
}
WARPSHOP_INLINE cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                                     cudaStream_t stream = nullptr, unsigned = 0) {
    return cudaEventRecord(event, stream);
}

// These only tune a GPU. Where there are two forms, the first is CUDA 12's and the second CUDA
// 13's.
WARPSHOP_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int,
                                                 cudaStream_t stream = nullptr) {
    return warpshop_cpu::advise(pointer, bytes, stream);
}
WARPSHOP_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation,
                                                 unsigned, cudaStream_t stream = nullptr) {
    return warpshop_cpu::advise(pointer, bytes, stream);
}
template <class DeviceOrLocation>
WARPSHOP_INLINE cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise,
                                          DeviceOrLocation) {
    return warpshop_cpu::advise(pointer, bytes, nullptr);
}
WARPSHOP_INLINE cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, const void *pointer,
                                                     size_t bytes = 0, unsigned = 0) {
    return warpshop_cpu::advise(pointer, bytes, stream);
}
WARPSHOP_INLINE cudaError_t cudaStreamGetPriority(cudaStream_t, int *priority) {
    return cudaDeviceGetStreamPriorityRange(priority, nullptr);
}
WARPSHOP_INLINE cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int) {
    *pool = reinterpret_cast<cudaMemPool_t>(1);
    return cudaSuccess;
}
WARPSHOP_INLINE cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *) {
    return cudaSuccess;
}
WARPSHOP_INLINE cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) {
    return cudaSuccess;
}
WARPSHOP_INLINE cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) {
    return cudaSuccess;
}
WARPSHOP_INLINE cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *) {
    return cudaGetDevice(device);
}

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
extern "C" {
__attribute__((weak)) char warpshop_cpu_per_thread_streams;
}
#endif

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
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, T, int threads,
                                                                   size_t shared_bytes, unsigned) {
    return warpshop_cpu::blocks_per_multiprocessor(blocks, threads, shared_bytes);
}
template <class T, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, T,
                                                           SharedBytes shared_bytes,
                                                           int most_threads = 0) {
    warpshop_cpu::best_block_size(blocks, threads, 0, most_threads);
    return warpshop_cpu::best_block_size(blocks, threads, shared_bytes(*threads), most_threads);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T,
                                               size_t shared_bytes = 0, int most_threads = 0) {
    return warpshop_cpu::best_block_size(blocks, threads, shared_bytes, most_threads);
}
