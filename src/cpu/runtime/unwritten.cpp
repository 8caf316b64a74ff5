#include "unwritten.h"

#include "async_copies.h"
#include "host_memory.h"
#include "trace.h"

#include <algorithm>
#include <sys/mman.h>

namespace warpshop_cpu {
namespace {

// A large region starts as zeros, since poison would cost as much as using it.
bool is_as_it_started(const Region &region, size_t offset) {
    const unsigned char byte = region.start[offset];
    return !region.written[offset] &&
           (byte == poison_of(region) || (!region.poisoned && byte == 0));
}

// The host also writes pinned and managed memory through libraries, as with fread, where the model
// cannot see it. If it has, that region's flags say nothing, and are dropped.
bool has_true_flags(Region &region, size_t offset) {
    if (!region.host_may_use())
        return true;
    unsigned char resident = 0;
    if (!region.poisoned)
        return mincore(region.start + offset / PAGE * PAGE, 1, &resident) == 0 && !(resident & 1);
    for (size_t i = 0; i < region.bytes; i++)
        if (!region.written[i] && !is_as_it_started(region, i)) {
            region.forget_flags();
            return false;
        }
    return true;
}

} // namespace

// A struct with padding, or a vector of which only part is used, need not be written in full. And
// bytes that have lost their poison were written by something that has no hooks, such as modff.
void check_unwritten(const Touch &touch, Region &region) {
    check_not_in_flight(touch, region);
    if (running && is_sampling() &&
        steering.supply(touch.address, touch.bytes, running->block->number == 0))
        return;
    const size_t offset = touch.address - region.start;
    if (!region.poisoned &&
        !has_true_flags(region, offset)) // before a look makes the page resident
        return void(memset(region.written + offset / PAGE * PAGE, 1,
                           std::min(PAGE, region.bytes - offset / PAGE * PAGE)));
    for (size_t i = offset; i < offset + touch.bytes; i++)
        if (!is_as_it_started(region, i))
            return;
    if (!region.poisoned || has_true_flags(region, offset))
        suspect_unwritten(touch, region);
}

void copy_flags(char *to, Region *destination, const char *from, Region *source, size_t bytes,
                Place place) {
    unsigned char *marks = destination && destination->written
                               ? destination->written + (to - destination->start)
                               : nullptr;
    if (destination && tracing)
        trace_note("filled", to, std::to_string(bytes).c_str());
    const size_t first = source ? from - source->start : 0;
    const bool has_gaps =
        source && source->written && memchr(source->written + first, 0, bytes) &&
        (!source->host_may_use() || (source->poisoned && has_true_flags(*source, first)));
    if (has_gaps)
        report_if_spoilt(source);
    if (marks && (!has_gaps || destination != source))
        memset(marks, 1, bytes);
    if (!has_gaps)
        return;
    if (marks && destination == source)
        return void(memmove(marks, source->written + first, bytes));
    for (size_t start = 0, end; start < bytes; start = end + 1) {
        for (end = start; end < bytes && is_as_it_started(*source, first + end);)
            end++;
        if (end == start)
            continue;
        memset(to + start, POISON, end - start);
        if (marks)
            memset(marks + start, 0, end - start);
        else if (!destination)
            note_unwritten_result(to + start, end - start, place);
    }
}

} // namespace warpshop_cpu
