#include "api.h"
#include "rivals.h"
#include "streams.h"

using namespace warpshop_cpu;

namespace {

const char PAIRING[] =
    "pair cudaMalloc with cudaFree, cudaMallocHost with cudaFreeHost, and malloc with free";

cudaError_t allocate_in(Space space, void **pointer, size_t bytes, Place place) {
    RETURN_IF_FAILED(sticky_error());
    if (!pointer)
        return fail(cudaErrorInvalidValue,
                    {"null-pointer", place, "this call has nowhere to put the pointer, so it fails",
                     "pass the pointer's address, as in cudaMalloc(&d_x, bytes)"});
    *pointer = nullptr;
    if (bytes == 0)
        return cudaSuccess;
    const Region *region = allocate(bytes, space, current_device(), place);
    end_sample_if(!region);
    if (!region)
        return fail(
            cudaErrorMemoryAllocation,
            {"memory-limit", place,
             format("%zu more bytes do not fit in %s", bytes,
                    settings().memory_bytes ? "the CPU model's memory" : "a GPU's memory"),
             settings().memory_bytes
                 ? "use a smaller size here, or raise WARPSHOP_CPU_MEMORY_MB"
                 : "check the size: has it overflowed an int, or is it negative? And is memory freed after its use?"});
    *pointer = region->start;
    return cudaSuccess;
}

// With no stream, it first waits for every device that may be using the memory.
cudaError_t free_from(bool pinned, void *pointer, Stream *stream, Place place) {
    flush_kernel_output();
    RETURN_IF_FAILED(sticky_error());
    if (!pointer)
        return cudaSuccess;
    Region *region = region_at(pointer);
    if (region && region->freed.call)
        return fail(cudaErrorInvalidValue, {"bad-free", place, "this memory has been freed already",
                                            "free it once", region->freed, "it was freed here"});
    if (!region || region->start != pointer || !region->allocated.call ||
        (region->space == Space::pinned) != pinned)
        return fail(cudaErrorInvalidValue,
                    {"bad-free", place, "this call cannot free that pointer", PAIRING});
    if (stream)
        claim(*region, pointer, region->bytes, true,
              begin_operation(*stream, "cudaFreeAsync", place));
    else if (region->host_may_use())
        host_waits_for_all();
    else
        host_waits_for_device(region->device);
    release(*region, place);
    return cudaSuccess;
}

// A graph keeps one allocation for all of its launches, so that is no leak.
cudaError_t claim_whole(void *pointer, const char *call, cudaStream_t handle, Place place) {
    if (Region *region = is_captured(handle) ? region_at(pointer) : nullptr)
        region->serial = SIZE_MAX;
    return enqueue(handle, place, [=](Stream &stream) {
        if (Region *region = region_at(pointer))
            claim(*region, pointer, region->bytes, true, begin_operation(stream, call, place));
        return cudaSuccess;
    });
}

void free_on_host(const char *means, void *pointer, Place place) {
    if (const Region *region = region_for_host(pointer))
        fault({"bad-free", place, format("%s is given %s", means, describe(*region).c_str()),
               PAIRING, region->allocated, "it was allocated here"});
    free(pointer);
}

} // namespace

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return allocate_in(Space::device, pointer, bytes, API_PLACE);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    RETURN_IF_FAILED(allocate_in(Space::device, pointer, bytes, API_PLACE));
    return claim_whole(*pointer, "cudaMallocAsync", stream, API_PLACE);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *box, cudaExtent extent) {
    *box = {nullptr, (extent.width + 511) / 512 * 512, extent.width, extent.height};
    return allocate_in(Space::device, &box->ptr, box->pitch * extent.height * extent.depth,
                       API_PLACE);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    *pitch = (width + 511) / 512 * 512;
    RETURN_IF_FAILED(allocate_in(Space::device, pointer, *pitch * height, API_PLACE));
    if (*pointer)
        region_at(*pointer)->pitched = true;
    return cudaSuccess;
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned) {
    return allocate_in(Space::managed, pointer, bytes, API_PLACE);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned) {
    return allocate_in(Space::pinned, pointer, bytes, API_PLACE);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned) {
    return allocate_in(Space::pinned, pointer, bytes, API_PLACE);
}

cudaError_t cudaFree(void *pointer) {
    return free_from(false, pointer, nullptr, API_PLACE);
}

extern "C" void warpshop_cpu_free(void *pointer) {
    free_on_host("free()", pointer, HOOK_PLACE);
}

// Weak, since a program may have its own. The library's array forms come to these.
__attribute__((weak)) void operator delete(void *pointer) noexcept {
    free_on_host("delete", pointer, API_PLACE);
}

__attribute__((weak)) void operator delete(void *pointer, size_t) noexcept {
    operator delete(pointer);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    if (is_captured(stream))
        return claim_whole(pointer, "cudaFreeAsync", stream, API_PLACE);
    Stream *own;
    RETURN_IF_FAILED(find_stream(stream, API_PLACE, &own));
    return free_from(false, pointer, own, API_PLACE);
}

cudaError_t cudaFreeHost(void *pointer) {
    return free_from(true, pointer, nullptr, API_PLACE);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned) {
    return register_host(pointer, bytes, API_PLACE) ? sticky_error()
                                                    : fail(cudaErrorHostMemoryAlreadyRegistered);
}

cudaError_t cudaHostUnregister(void *pointer) {
    return unregister_host(pointer) ? sticky_error() : fail(cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned) {
    cudaPointerAttributes attributes;
    RETURN_IF_FAILED(cudaPointerGetAttributes(&attributes, host));
    *pointer = host;
    return attributes.type == cudaMemoryTypeHost ? cudaSuccess : fail(cudaErrorInvalidValue);
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    *total = total_bytes();
    *free = *total - std::min(*total, allocated_bytes());
    return sticky_error();
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
    const Region *region = region_for_host(pointer);
    void *same = const_cast<void *>(pointer);
    if (registered_region(pointer) ||
        (region && region->space == Space::pinned && !region->freed.call))
        *attributes = {cudaMemoryTypeHost, current_device(), same, same};
    else if (!region || region->freed.call)
        *attributes = {cudaMemoryTypeUnregistered, -2, nullptr, same};
    else if (region->space == Space::managed)
        *attributes = {cudaMemoryTypeManaged, region->device, same, same};
    else
        *attributes = {cudaMemoryTypeDevice, region->device, same, nullptr};
    return sticky_error();
}
