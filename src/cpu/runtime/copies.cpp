#include "api.h"
#include "sample.h"
#include "waits.h"

using namespace warpshop_cpu;

namespace {

enum class Side { host, device, either };

const Region *symbol_in_use; // during a copy to or from a symbol

// One end of a copy.
struct End {
    const char *role;
    const void *address;
    Side side;
    Region *region = region_for_host(address);

    unsigned char *written() const {
        return region && region->written
                   ? region->written + (static_cast<const char *>(address) - region->start)
                   : nullptr;
    }
};

cudaError_t check_end(const End &end, size_t bytes, Place place) {
    const Region *region = end.region;
    const auto refuse = [&](const std::string &what, const char *fix) {
        return fail(cudaErrorInvalidValue,
                    {"bad-copy", place,
                     format("the %s %s, so the call fails", end.role, what.c_str()), fix,
                     region ? region->allocated : Place{}, "it was allocated here"});
    };
    const char *order =
        "the destination comes first, then the source; check both against the direction";
    if (!end.address)
        return refuse("is a null pointer",
                      "allocate it first, and check that the allocation succeeded");
    if (!region)
        return end.side == Side::device && !is_registered(end.address)
                   ? refuse("should be device memory but is host memory", order)
                   : cudaSuccess;
    if (end.side == Side::device && region->has_only_a_name() && region != symbol_in_use)
        return refuse(
            format("is %s, whose name is no device address on the host", describe(*region).c_str()),
            "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or what cudaGetSymbolAddress gives");
    if (region->freed.call)
        return refuse("has been freed", "free it after its last use");
    if (!region->holds(end.address, bytes))
        return refuse(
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

cudaError_t copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, Place place) {
    static const Side SIDES[][2] = {{Side::host, Side::host},
                                    {Side::host, Side::device},
                                    {Side::device, Side::host},
                                    {Side::device, Side::device},
                                    {Side::either, Side::either}};
    if (unsigned(kind) > cudaMemcpyDefault)
        return fail(cudaErrorInvalidMemcpyDirection);
    if (bytes == 0)
        return cudaSuccess;
    const End source{"source", from, SIDES[kind][0]},
        destination{"destination", to, SIDES[kind][1]};
    RETURN_IF_FAILED(check_end(destination, bytes, place));
    RETURN_IF_FAILED(check_end(source, bytes, place));
    end_sample_if(source.region || bytes > LARGEST_SAMPLED_FILL);
    const bool within_device = source.written() && destination.written() && steering.work_begins;
    if (within_device && !steering.work_begins())
        return cudaSuccess;
    memmove(to, from, bytes);
    if (within_device)
        steering.work_ends();
    if (bytes == sizeof(void *) && source.region)
        note_address_given(to);
    if (destination.written())
        source.written() ? memmove(destination.written(), source.written(), bytes)
                         : memset(destination.written(), 1, bytes);
    return cudaSuccess;
}

bool is_host_memory(const Region *region) {
    return !region || region->space == Space::pinned;
}

// A copy into ordinary host memory, or within host memory, is not asynchronous at all.
cudaError_t queue_copy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, Place place) {
    RETURN_IF_FAILED(copy(to, from, bytes, kind, place));
    const Region *destination = region_for_host(to), *source = region_for_host(from);
    if (!destination || kind == cudaMemcpyHostToHost ||
        (is_host_memory(destination) && is_host_memory(source))) {
        host_waits();
    } else {
        note_in_flight({static_cast<const char *>(to), bytes, Kind::write, place});
        note_in_flight({static_cast<const char *>(from), bytes, Kind::read, place});
    }
    return cudaSuccess;
}

cudaError_t copy_peer(void *to, int to_device, const void *from, int from_device, size_t bytes,
                      cudaStream_t stream, Place place) {
    RETURN_IF_FAILED(use_stream(stream, place));
    RETURN_IF_FAILED(use_device(to_device, place));
    RETURN_IF_FAILED(use_device(from_device, place));
    return copy(to, from, bytes, cudaMemcpyDeviceToDevice, place);
}

cudaError_t fill(void *to, int value, size_t bytes, Place place) {
    if (bytes == 0)
        return cudaSuccess;
    const End destination{"destination", to, Side::device};
    RETURN_IF_FAILED(check_end(destination, bytes, place));
    end_sample_if(bytes > LARGEST_SAMPLED_FILL);
    memset(to, value, bytes);
    if (destination.written())
        memset(destination.written(), 1, bytes);
    return cudaSuccess;
}

cudaError_t region_of_symbol(Region **found, const volatile void *symbol, Place place) {
    const Region *region = *found = region_at(symbol);
    if (region && region->start == symbol && region->name)
        return cudaSuccess;
    return fail(cudaErrorInvalidSymbol,
                {"bad-copy", place,
                 "this is not a __device__ or __constant__ variable, so the call fails",
                 "pass the variable itself, with no & and no quotes"});
}

} // namespace

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
    RETURN_IF_FAILED(cudaDeviceSynchronize());
    return copy(to, from, bytes, kind, API_PLACE);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    return queue_copy(to, from, bytes, kind, API_PLACE);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
    RETURN_IF_FAILED(cudaDeviceSynchronize());
    if (width > to_pitch || width > from_pitch)
        return fail(cudaErrorInvalidPitchValue,
                    {"bad-copy", API_PLACE,
                     format("a pitch of %zu bytes is less than the width of %zu, so the call fails",
                            std::min(to_pitch, from_pitch), width),
                     "give the width and both pitches in bytes, and only the height in rows"});
    for (size_t row = 0; row < height; row++)
        RETURN_IF_FAILED(copy(static_cast<char *>(to) + row * to_pitch,
                              static_cast<const char *>(from) + row * from_pitch, width, kind,
                              API_PLACE));
    return cudaSuccess;
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device,
                           size_t bytes) {
    return copy_peer(to, to_device, from, from_device, bytes, nullptr, API_PLACE);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream) {
    return copy_peer(to, to_device, from, from_device, bytes, stream, API_PLACE);
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    RETURN_IF_FAILED(sticky_error());
    if (const Region *region = region_at(to); region && region->host_may_use())
        host_waits();
    return fill(to, value, bytes, API_PLACE);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    RETURN_IF_FAILED(fill(to, value, bytes, API_PLACE));
    note_in_flight({static_cast<const char *>(to), bytes, Kind::write, API_PLACE});
    return cudaSuccess;
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    RETURN_IF_FAILED(sticky_error());
    for (size_t row = 0; row < height; row++)
        RETURN_IF_FAILED(fill(static_cast<char *>(to) + row * pitch, value, width, API_PLACE));
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int, cudaStream_t stream) {
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    return check_end({"memory", pointer, Side::device}, bytes, API_PLACE);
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
                                      cudaStream_t stream) {
    Region *region;
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    RETURN_IF_FAILED(region_of_symbol(&region, symbol, API_PLACE));
    char *part = region->start + offset;
    symbol_in_use = region;
    cudaError_t error = check_end({"symbol", part, Side::device, region}, bytes, API_PLACE);
    if (!error)
        error = queue_copy(to == symbol ? part : to, from == symbol ? part : from, bytes, kind,
                           API_PLACE);
    symbol_in_use = nullptr;
    return error;
}
