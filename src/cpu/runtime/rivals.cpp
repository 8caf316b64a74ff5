#include "rivals.h"

#include "order.h"
#include "trace.h"

#include <algorithm>

namespace warpshop_cpu {
namespace {

constexpr size_t MOST_CLAIMS = 512; // on one region: the oldest go first

bool is_over(const Claim &claim, const Clock &clock) {
    const Operation *operation = numbered_operation(claim.operation);
    return !operation || operation->is_before(clock);
}

// The first claim that conflicts, or null. It also finds the bytes round about that have none, so
// that the next accesses need not look.
const Claim *rival_claim(Region &region, size_t offset, size_t bytes, bool writes,
                         const Clock &clock) {
    std::vector<Claim> &claims = region.claims;
    claims.erase(std::remove_if(claims.begin(), claims.end(),
                                [](const Claim &claim) { return is_over(claim, {}); }),
                 claims.end());
    size_t from = 0, to = region.bytes;
    for (const Claim &claim : claims) {
        const size_t end = claim.offset + claim.bytes;
        if (is_over(claim, clock))
            continue;
        if (end <= offset)
            from = std::max(from, end);
        else if (claim.offset >= offset + bytes)
            to = std::min(to, claim.offset);
        else if (writes || claim.writes)
            return &claim;
        else
            to = 0;
    }
    region.clear = {from, to, timeline_version};
    return nullptr;
}

// The first access by a kernel that conflicts, or one with the time 0.
template <class Conflicts>
Access rival_access(const Region &region, size_t offset, size_t bytes, const Clock &clock,
                    uint32_t settled, Conflicts conflicts) {
    if (!region.cells || settled > now)
        return {};
    for (size_t i = offset >> region.cell_shift; i <= (offset + bytes - 1) >> region.cell_shift;
         i++)
        for (const Access access : {region.cells[i].write, region.cells[i].other})
            if (access.time >= settled && conflicts(access) &&
                !operation_at(access.time)->is_before(clock))
                return access;
    return {};
}

const char *fix_between(const Stream &one, const Stream &other) {
    if (one.is_branch || other.is_branch)
        return "a graph's nodes may run at once unless an edge joins them: make the second depend on the first, by an event if the graph is captured";
    if (one.device != other.device)
        return "each device has its own streams, the default one too: record an event after the first, and give it to cudaStreamWaitEvent before the second; or synchronise the first device";
    if (one.kind == Stream::legacy || other.kind == Stream::legacy)
        return "the default stream and a non-blocking one do not wait for each other: put both in one stream, or call cudaStreamSynchronize on the first before you queue the second";
    return "put both in one stream; or call cudaEventRecord after the first, in its stream, and then cudaStreamWaitEvent on that event in the second's";
}

[[noreturn]] void report_rivals(const std::string &deed, Place place, const Operation &later,
                                const Operation &earlier, Place earlier_place) {
    const bool frees = !strcmp(later.what, "cudaFreeAsync");
    const bool allocates = !strcmp(earlier.what, "cudaMallocAsync");
    if (tracing)
        trace_rivals(earlier, later);
    const Line launch = earlier.kernel ? source_line(earlier.place) : Line{};
    fault(
        {"stream-race", place,
         format("%s, but nothing makes it wait for %s, which %s it in another stream%s",
                deed.c_str(), earlier.text().c_str(), allocates ? "allocates" : "uses",
                earlier.stream->device == later.stream->device
                    ? ""
                    : format(", on device %d", earlier.stream->device).c_str()),
         frees
             ? "free it in the stream that uses it last, or make this stream wait for an event after that use"
         : allocates
             ? "allocate it in the stream that uses it first, or make this stream wait for an event after the allocation"
             : fix_between(*earlier.stream, *later.stream),
         earlier_place,
         format("%s%s may still be at work here", earlier.text().c_str(),
                launch.file.empty() ? ""
                                    : format(", launched at %s,", launch.text().c_str()).c_str())});
}

} // namespace

void claim(Region &region, const void *address, size_t bytes, bool writes,
           const Operation &operation) {
    const size_t offset = static_cast<const char *>(address) - region.start;
    const auto report = [&](const Operation &earlier, Place place) {
        report_rivals(format("%s %s %s", operation.what,
                             !strcmp(operation.what, "cudaFreeAsync") ? "frees"
                             : writes                                 ? "writes"
                                                                      : "reads",
                             describe(region).c_str()),
                      operation.place, operation, earlier, place);
    };
    const Access access =
        rival_access(region, offset, bytes, operation.after, settled_time(operation.after),
                     [writes](Access earlier) { return writes || !only_reads(earlier.kind()); });
    if (access.time)
        report(*operation_at(access.time), access.site().place);
    if (const Claim *rival = rival_claim(region, offset, bytes, writes, operation.after))
        report(*numbered_operation(rival->operation), numbered_operation(rival->operation)->place);
    if (region.claims.size() == MOST_CLAIMS)
        region.claims.erase(region.claims.begin(), region.claims.begin() + MOST_CLAIMS / 2);
    region.claims.push_back({offset, bytes, writes, operation.number});
    region.clear = {};
}

void check_claims(const Touch &touch, Region &region) {
    const size_t offset = touch.address - region.start;
    if (region.clear.holds(offset, touch.bytes, timeline_version))
        return;
    const Operation &own = *launched.operation;
    if (const Claim *rival =
            rival_claim(region, offset, touch.bytes, !only_reads(touch.kind), own.after)) {
        const Operation &earlier = *numbered_operation(rival->operation);
        report_rivals(sentence(touch, region), touch.place, own, earlier, earlier.place);
    }
}

void report_rival_kernel(const Touch &touch, const Region &region, Access earlier) {
    report_rivals(sentence(touch, region), touch.place, *launched.operation,
                  *operation_at(earlier.time), earlier.site().place);
}

void check_waited(const Touch &touch, Region &region) {
    static uint64_t version;
    static uint32_t settled;
    if (touch.kind != Kind::read && touch.kind != Kind::write)
        return host_waits_for_all(); // on a volatile flag
    if (std::exchange(version, timeline_version) != timeline_version)
        settled = settled_time(host_clock);
    if (settled > now)
        return;
    const size_t offset = touch.address - region.start;
    const bool writes = touch.kind == Kind::write;
    if (!region.clear.holds(offset, touch.bytes, timeline_version))
        if (const Claim *rival = rival_claim(region, offset, touch.bytes, writes, host_clock))
            report_not_waited(touch, region, numbered_operation(rival->operation)->place,
                              "this call");
    // A plain read may be the first guess of a compare-and-swap loop beside the GPU's atomics.
    const Access access =
        rival_access(region, offset, touch.bytes, host_clock, settled, [writes](Access earlier) {
            return writes || (!only_reads(earlier.kind()) && earlier.site().scope != Scope::system);
        });
    if (access.time)
        report_not_waited(touch, region, access.site().place, "this line of a kernel");
}

} // namespace warpshop_cpu
