#include "library.h"

#include "api.h"
#include "order.h"
#include "rivals.h"
#include "unwritten.h"

namespace warpshop_cpu {

__thread LibraryWork library_work;

bool runs_device_code() {
    return running || library_work == LibraryWork::algorithm;
}

bool in_kernel() {
    return running;
}

LibraryCall::LibraryCall(cudaStream_t stream, LibraryWork work) : outer(library_work) {
    if (running || outer != LibraryWork::none)
        return;
    // A library goes through the whole of its data, which a sample does not have.
    end_sample_if(true);
    cudaStreamSynchronize(stream);
    library_work = work;
}

LibraryCall::~LibraryCall() {
    library_work = outer;
}

void check_library_access(Touch touch, Region &region) {
    if (region.freed.call || !region.holds(touch.address, touch.bytes)) {
        touch.place = place_in_program();
        report_outside(touch, region);
    }
    if (settled_time(host_clock) <= now)
        check_waited({touch.address, touch.bytes, touch.kind, place_in_program()}, region);
    if (!region.written)
        return;
    unsigned char *written = region.written + (touch.address - region.start);
    if (!only_reads(touch.kind)) {
        memset(written, 1, touch.bytes);
    } else if (!*written && library_work == LibraryWork::algorithm) {
        touch.place = place_in_program();
        check_unwritten(touch, region);
    }
}

void *library_allocate(size_t bytes, Space space) {
    if (running)
        unsupported("allocating memory inside a kernel");
    void *memory = nullptr;
    if (space == Space::managed  ? cudaMallocManaged(&memory, bytes)
        : space == Space::pinned ? cudaMallocHost(&memory, bytes)
                                 : cudaMalloc(&memory, bytes))
        throw std::bad_alloc();
    if (memory)
        region_at(memory)->allocated = place_in_program();
    return memory;
}

void library_free(void *memory, Space space) {
    const cudaError_t error = space == Space::pinned ? cudaFreeHost(memory) : cudaFree(memory);
    if (Region *region = error ? nullptr : region_at(memory))
        region->freed = place_in_program();
}

} // namespace warpshop_cpu
