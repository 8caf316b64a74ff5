#include "waits.h"

#include "api.h"
#include "order.h"

namespace warpshop_cpu {
namespace {

constexpr size_t MOST_WATCHED = 128;

uint32_t waited_at;
auto &in_flight = *new std::vector<Touch>;

} // namespace

void host_waits() {
    flush_kernel_output();
    waited_at = now;
    in_flight.clear();
}

void note_in_flight(const Touch &work) {
    const Region *region = region_for_host(work.address);
    if (work.bytes && region && region->host_may_use() && in_flight.size() < MOST_WATCHED)
        in_flight.push_back(work);
}

void check_waited(const Touch &touch, const Region &region) {
    if (touch.kind != Kind::read && touch.kind != Kind::write)
        return host_waits(); // on a volatile flag
    const auto clashes_with = [&](Kind kind) {
        return touch.kind == Kind::write || !only_reads(kind);
    };
    for (const Touch &work : in_flight)
        if (touch.address < work.address + work.bytes &&
            work.address < touch.address + touch.bytes && clashes_with(work.kind))
            report_not_waited(touch, region, work.place, "this call");
    if (waited_at == now || !region.cells)
        return;
    const size_t first = touch.address - region.start, last = first + touch.bytes - 1;
    for (size_t i = first >> region.cell_shift; i <= last >> region.cell_shift; i++)
        for (const Access access : {region.cells[i].write, region.cells[i].other})
            if (access.time > waited_at && clashes_with(access.kind()))
                report_not_waited(touch, region, access.site().place, "this line of a kernel");
}

} // namespace warpshop_cpu
