#include "races.h"

#include "rivals.h"

namespace warpshop_cpu {
namespace {

void report(const Touch &touch, const Region &region, Access earlier) {
    if (earlier.time < launched.began)
        report_rival_kernel(touch, region, earlier);
    report_race(touch, region, earlier);
}

// Two unordered writes are harmless if they write the same value, as when many threads set one
// flag. A hook comes before its write, so the answer has to wait for the statement to end.
struct {
    Touch touch;
    const Region *region;
    Access earlier;
    std::string old_value;
} second_write;

void compare_writes() {
    if (memcmp(second_write.touch.address, second_write.old_value.data(),
               second_write.touch.bytes) != 0)
        report(second_write.touch, *second_write.region, second_write.earlier);
}

bool is_plain(Kind kind) {
    return kind == Kind::read || kind == Kind::write;
}

// Within one function, unoptimised code lies in the order of its source.
bool may_come_before(Place first, Place second) {
    return first.caller != second.caller || first.call < second.call;
}

// Whether a plain read may stand beside an unordered access of that kind.
bool may_read_beside(Access read, Kind kind) {
    return kind == Kind::read || kind == Kind::volatile_read || kind == Kind::swap ||
           (kind == Kind::select && read.site().peeks);
}

bool is_too_narrow(Access earlier, Access later) {
    return (earlier.site().scope == Scope::block || later.site().scope == Scope::block) &&
           (earlier.time < launched.began || block_at(earlier.time) != running->block->number);
}

bool conflict(Access earlier, Access later) {
    if (ordered(earlier, *running))
        return false;
    if (earlier.kind() >= Kind::accumulate && later.kind() >= Kind::accumulate)
        return is_too_narrow(earlier, later) ||
               (earlier.site().clears && later.kind() != Kind::swap);
    if (running->block->is_last && earlier.kind() == Kind::volatile_write &&
        only_reads(later.kind()) && earlier.time < running->block->began)
        return true; // volatile does not stand in for the fence
    // Volatile shared arrays count as plain until their block shows that it signals through them.
    if (running->block->signals && !is_plain(later.kind()) && is_plain(earlier.kind()) &&
        earlier.site().is_volatile)
        return false;
    if (earlier.kind() == Kind::read)
        return !may_read_beside(earlier, later.kind());
    if (later.kind() == Kind::read)
        return !may_read_beside(later, earlier.kind());
    return is_plain(earlier.kind()) || is_plain(later.kind()) ||
           (earlier.kind() == Kind::volatile_update && later.kind() == Kind::volatile_update);
}

// A thread that adds to a total and then reads it races with the others that add. So one of their
// additions takes the place of a write that no thread can race with any more.
void keep_earlier_addition(const Region &region, Cell &cell) {
    const bool spent =
        cell.write.time < launched.settled ||
        (cell.write.time < running->block->synced && region.space == Space::shared) ||
        (cell.write.kind() == Kind::accumulate && ordered(cell.write, *running));
    if (spent && cell.other.kind() == Kind::accumulate && !ordered(cell.other, *running))
        cell.write = cell.other;
}

} // namespace

void check_contended(const Touch &touch, const Region &region, Cell &cell, Access access) {
    if (touch.kind == Kind::select && cell.other.time >= launched.began &&
        cell.other.kind() == Kind::read && may_come_before(cell.other.site().place, touch.place))
        cell.other.site().peeks = true;
    if (only_reads(touch.kind) && cell.other.kind() == Kind::swap && !ordered(cell.other, *running))
        running->read_beside_swap = touch.address;
    // The thread that a counter shows to be the last may reset it.
    const bool after_write = conflict(cell.write, access) &&
                             !(cell.write.kind() == Kind::accumulate && touch.kind == Kind::write);
    if (after_write && (touch.kind != Kind::write || cell.write.kind() != Kind::write))
        report(touch, region, cell.write);
    // A write that changes nothing cannot disturb a reader either.
    if (conflict(cell.other, access) && !(after_write && cell.other.kind() == Kind::read))
        report(touch, region, cell.other);
    if (after_write &&
        !(unsettled == compare_writes && second_write.touch.address == touch.address)) {
        check_soon(compare_writes);
        second_write.touch = touch;
        second_write.region = &region;
        second_write.earlier = cell.write;
        second_write.old_value.assign(touch.address, touch.bytes);
    }
    if (touch.kind == Kind::accumulate)
        keep_earlier_addition(region, cell);
    if (overwrites(touch.kind))
        cell.write = access;
    else if (touch.kind != Kind::read || ordered(cell.other, *running))
        cell.other = access;
}

// A later write must come after both streams' reads. So the other's takes the place of the cell's
// write, if the host has waited for that.
void keep_rival_read(Cell &cell, Access access) {
    const Operation *writer = cell.write.time ? operation_at(cell.write.time) : nullptr;
    if (!writer || writer->is_before({}))
        cell.write = std::exchange(cell.other, access);
}

} // namespace warpshop_cpu
