// Copies and fills. Every one is a box of rows, queued in a stream.
#include "api.h"
#include "host_memory.h"
#include "rivals.h"
#include "streams.h"
#include "unwritten.h"
#include "watch.h"

using namespace warpshop_cpu;

namespace {

enum class Side { host, device, either };

// One end of a copy.
struct End {
    const char *role;
    char *address;
    Side side;
    bool is_symbol = false;
    Region *region = region_for_host(address);

    bool is_pageable() const {
        return !region && !registered_region(address);
    }
    bool is_on_host() const {
        return !region || region->space == Space::pinned;
    }
    void claim_row(const char *row, size_t bytes, bool writes, const Operation &operation) const {
        if (Region *holder = region ? region : registered_region(row, bytes))
            claim(*holder, row, bytes, writes, operation);
    }
};

cudaError_t check_end(const End &end, size_t bytes, Place place) {
    const Region *region = end.region;
    const auto refused = [&](const std::string &what, const char *fix) {
        return refuse(cudaErrorInvalidValue,
                      {"bad-copy", place,
                       format("the %s %s, so the call fails", end.role, what.c_str()), fix,
                       region ? region->allocated : Place{}, "it was allocated here"});
    };
    const char *order =
        "the destination comes first, then the source; check both against the direction, and pass a pointer without an &";
    if (!end.address)
        return refused("is a null pointer",
                       "allocate it first, and check that the allocation succeeded");
    if (end.is_pageable() && end.side == Side::device)
        return refused("should be device memory but is host memory", order);
    if (!region)
        return check_host_bounds(end.role, end.address, bytes, place), cudaSuccess;
    if (end.side == Side::device && region->has_only_a_name() && !end.is_symbol)
        return refused(
            format("is %s, whose name is no device address on the host", describe(*region).c_str()),
            "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or what cudaGetSymbolAddress gives");
    if (region->freed.call)
        return refused("has been freed", "free it after its last use");
    if (!region->holds(end.address, bytes))
        return refused(
            format("is %s, which does not hold these %zu bytes", describe(*region).c_str(), bytes),
            "give both the allocation and this call a size in bytes, as in n * sizeof(float)");
    return cudaSuccess;
}

// A pointer that the device made to one of its variables is a real address.
void note_address_given(const void *copied) {
    const void *pointer;
    memcpy(&pointer, copied, sizeof pointer);
    if (Region *region = region_for_host(pointer))
        region->address_given = true;
}

size_t offset_of(const cudaPitchedPtr &box, cudaPos at, size_t row, const cudaExtent &extent) {
    return at.x +
           (at.y + row % extent.height + (at.z + row / extent.height) * box.ysize) * box.pitch;
}

// A copy that the host waits for is in order with the default stream of each device that it
// touches.
const Operation &begin_copy(Stream &stream, bool waits, std::initializer_list<const End *> ends,
                            Place place) {
    for (const End *end : ends)
        if (waits && !end->is_on_host() && end->region->device != stream.device)
            join(stream.clock,
                 begin_operation(legacy_stream(end->region->device), "a wait", place).after);
    const Operation &operation = begin_operation(stream, "a copy", place);
    for (const End *end : ends)
        if (waits && !end->is_on_host())
            join(legacy_stream(end->region->device).clock, operation.after);
    return operation;
}

cudaError_t copy_now(const cudaMemcpy3DParms &box, const void *symbol, Stream &stream, bool waits,
                     Place place) {
    static const Side SIDES[][2] = {{Side::host, Side::host},
                                    {Side::host, Side::device},
                                    {Side::device, Side::host},
                                    {Side::device, Side::device},
                                    {Side::either, Side::either}};
    const size_t width = box.extent.width, rows = box.extent.height * box.extent.depth;
    if (unsigned(box.kind) > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection);
    if (width > box.dstPtr.pitch || width > box.srcPtr.pitch)
        return refuse(
            cudaErrorInvalidPitchValue,
            {"bad-copy", place,
             format("a pitch of %zu bytes is less than the width of %zu, so the call fails",
                    std::min(box.dstPtr.pitch, box.srcPtr.pitch), width),
             "give the width and both pitches in bytes, and only the height in rows"});
    if (width * rows == 0)
        return cudaSuccess;
    const auto from_row = [&](size_t row) {
        return offset_of(box.srcPtr, box.srcPos, row, box.extent);
    };
    const auto to_row = [&](size_t row) {
        return offset_of(box.dstPtr, box.dstPos, row, box.extent);
    };
    const End from{"source", static_cast<char *>(box.srcPtr.ptr), SIDES[box.kind][0],
                   box.srcPtr.ptr == symbol};
    const End to{"destination", static_cast<char *>(box.dstPtr.ptr), SIDES[box.kind][1],
                 box.dstPtr.ptr == symbol};
    RETURN_IF_FAILED(check_end(to, to_row(rows - 1) + width, place));
    RETURN_IF_FAILED(check_end(from, from_row(rows - 1) + width, place));
    end_sample_if(from.region || width * rows > LARGEST_SAMPLED_FILL);
    check_memory(2 * width * rows);

    const bool within_device = !from.is_on_host() && !to.is_on_host();
    const bool steered = within_device && to.region->space == Space::device && steering.work_begins;
    if (steered && !steering.work_begins())
        return cudaSuccess;
    const Operation &operation = begin_copy(stream, waits, {&from, &to}, place);
    count_as_work({within_device     ? Work::on_device
                   : to.is_on_host() ? Work::to_host
                                     : Work::to_device,
                   stream.device, double(width * rows), from.is_pageable() || to.is_pageable()});
    for (size_t row = 0; row < rows; row++) {
        char *source = from.address + from_row(row), *destination = to.address + to_row(row);
        from.claim_row(source, width, false, operation);
        to.claim_row(destination, width, true, operation);
        memmove(destination, source, width);
        copy_flags(destination, to.region, source, from.region, width, place);
    }
    if (to.is_pageable())
        note_copy_to_host(to.address, width * rows,
                          waits && from.region && rows == 1 ? from.region->bytes : 0, place);
    if (width * rows == sizeof(void *) && from.region)
        note_address_given(to.address);
    // No copy into ordinary host memory, or within host memory, is asynchronous. One within device
    // memory always is.
    const bool managed =
        (from.region && from.region->host_may_use()) || (to.region && to.region->host_may_use());
    if (to.is_pageable() || (from.is_on_host() && to.is_on_host()) ||
        (waits && (!within_device || managed)))
        host_waits(stream.clock);
    if (steered)
        steering.work_ends();
    return cudaSuccess;
}

cudaError_t fill_now(const cudaMemsetParams &how, Stream &stream, bool waits, Place place) {
    const size_t width = how.width * how.elementSize;
    if (width * how.height == 0)
        return cudaSuccess;
    const End to{"destination", static_cast<char *>(how.dst), Side::device};
    RETURN_IF_FAILED(check_end(to, (how.height - 1) * how.pitch + width, place));
    end_sample_if(width * how.height > LARGEST_SAMPLED_FILL);
    check_memory(2 * width * how.height);
    const Operation &operation = begin_operation(stream, "a cudaMemset", place);
    count_as_work({Work::fill, stream.device, double(width * how.height), false});
    for (size_t row = 0; row < how.height; row++) {
        char *start = to.address + row * how.pitch;
        to.claim_row(start, width, true, operation);
        memset(start, int(how.value), width);
        for (size_t i = 0; how.elementSize > 1 && i < width; i += how.elementSize)
            memcpy(start + i, &how.value, how.elementSize);
        copy_flags(start, to.region, nullptr, nullptr, width, place);
    }
    if (waits && (!to.region || to.region->host_may_use()))
        host_waits(stream.clock);
    return cudaSuccess;
}

cudaError_t copy_peer(void *to, int to_device, const void *from, int from_device, size_t bytes,
                      cudaStream_t stream, bool waits, Place place) {
    RETURN_IF_FAILED(use_device(to_device, place));
    RETURN_IF_FAILED(use_device(from_device, place));
    return copy_box(box_of(to, bytes, from, bytes, bytes, 1, cudaMemcpyDeviceToDevice), stream,
                    waits, place);
}

cudaError_t fill_bytes(void *to, size_t pitch, int value, size_t width, size_t height,
                       cudaStream_t stream, bool waits, Place place) {
    check_fill_value(value, 1, place);
    return fill_rows({to, pitch, unsigned(value), 1, width, height}, stream, waits, place);
}

cudaError_t region_of_symbol(Region **found, const volatile void *symbol, Place place) {
    const Region *region = *found = region_at(symbol);
    if (region && region->start == symbol && region->name)
        return cudaSuccess;
    return refuse(cudaErrorInvalidSymbol,
                  {"bad-copy", place,
                   "this is not a __device__ or __constant__ variable, so the call fails",
                   "pass the variable itself, with no & and no quotes"});
}

} // namespace

cudaMemcpy3DParms warpshop_cpu::box_of(void *to, size_t to_pitch, const void *from,
                                       size_t from_pitch, size_t width, size_t height,
                                       cudaMemcpyKind kind) {
    cudaMemcpy3DParms box = {};
    box.srcPtr = {const_cast<void *>(from), from_pitch, width, height};
    box.dstPtr = {to, to_pitch, width, height};
    box.extent = {width, height, 1};
    box.kind = kind;
    return box;
}

cudaError_t warpshop_cpu::copy_box(const cudaMemcpy3DParms &box, cudaStream_t stream, bool waits,
                                   Place place, const void *symbol) {
    if (waits)
        flush_kernel_output();
    return enqueue(stream, place,
                   [=](Stream &own) { return copy_now(box, symbol, own, waits, place); });
}

cudaError_t warpshop_cpu::fill_rows(const cudaMemsetParams &how, cudaStream_t stream, bool waits,
                                    Place place) {
    return enqueue(stream, place, [=](Stream &own) { return fill_now(how, own, waits, place); });
}

// 0x7f and -1 are ways to fill integers with a large value, but 1 is most likely meant as 1.
void warpshop_cpu::check_fill_value(double value, size_t element_bytes, Place place) {
    const long long whole = fabs(value) < 0x1p32 ? (long long)value : 256;
    const bool repeated = unsigned(whole) == (whole & 0xff) * 0x01010101U;
    const bool is_byte = whole == value && whole <= 255 && whole >= (element_bytes > 1 ? 0 : -128);
    const Finding finding = {
        "memset-value", place,
        format("cudaMemset is given %.10g, but it sets each byte, to 0x%02x, and not each element",
               value, unsigned(whole & 0xff)),
        "for any value but 0, fill the array with a small kernel, or copy it from the host"};
    if (!is_byte && !(repeated && whole == value))
        report_and_exit(finding);
    if (element_bytes > 1 && whole > 0 && whole < 32)
        warn(finding);
}

void warpshop_cpu::check_fill_value(double value, size_t element_bytes) {
    check_fill_value(value, element_bytes, API_PLACE);
}

// Each has a form that the host waits for, in the default stream, and one that ends in Async.
#define BOTH_FORMS(name, parameters, function, ...)                          \
    cudaError_t name(WARPSHOP_BARE parameters) {                             \
        return function(__VA_ARGS__, nullptr, true, API_PLACE);              \
    }                                                                        \
    cudaError_t name##Async(WARPSHOP_BARE parameters, cudaStream_t stream) { \
        return function(__VA_ARGS__, stream, false, API_PLACE);              \
    }
#define WARPSHOP_BARE(...) __VA_ARGS__

BOTH_FORMS(cudaMemcpy, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind), copy_box,
           box_of(to, bytes, from, bytes, bytes, 1, kind))
BOTH_FORMS(cudaMemcpy2D,
           (void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
            size_t height, cudaMemcpyKind kind),
           copy_box, box_of(to, to_pitch, from, from_pitch, width, height, kind))
BOTH_FORMS(cudaMemcpy3D, (const cudaMemcpy3DParms *box), copy_box, *box)
BOTH_FORMS(cudaMemcpyPeer,
           (void *to, int to_device, const void *from, int from_device, size_t bytes), copy_peer,
           to, to_device, from, from_device, bytes)
BOTH_FORMS(cudaMemset, (void *to, int value, size_t bytes), fill_bytes, to, bytes, value, bytes, 1)
BOTH_FORMS(cudaMemset2D, (void *to, size_t pitch, int value, size_t width, size_t height),
           fill_bytes, to, pitch, value, width, height)
BOTH_FORMS(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent), fill_bytes, to.ptr,
           to.pitch, value, extent.width,
           extent.depth ? (extent.depth - 1) * to.ysize + extent.height : 0)

// Advice on where managed memory should be changes no result.
cudaError_t warpshop_cpu::advise(const void *pointer, size_t bytes, cudaStream_t stream) {
    const Place place = API_PLACE;
    const End memory{"memory", static_cast<char *>(const_cast<void *>(pointer)), Side::device,
                     true};
    RETURN_IF_FAILED(check_end(memory, bytes, place));
    return enqueue(stream, place, [](Stream &) { return cudaSuccess; });
}

cudaError_t warpshop_cpu::find_symbol(void **address, size_t *size, const volatile void *symbol) {
    Region *region;
    RETURN_IF_FAILED(region_of_symbol(&region, symbol, API_PLACE));
    if (size)
        *size = region->bytes;
    if (address) {
        *address = region->start;
        region->address_given = true;
    }
    return cudaSuccess;
}

cudaError_t warpshop_cpu::copy_symbol(void *to, const void *from, const volatile void *symbol,
                                      size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream, bool waits) {
    Region *region;
    RETURN_IF_FAILED(region_of_symbol(&region, symbol, API_PLACE));
    char *part = region->start + offset;
    RETURN_IF_FAILED(check_end({"symbol", part, Side::device, true, region}, bytes, API_PLACE));
    return copy_box(box_of(to == symbol ? part : to, bytes, from == symbol ? part : from, bytes,
                           bytes, 1, kind),
                    stream, waits, API_PLACE, part);
}
