#include "access.h"

#include "library.h"

#include <algorithm>
#include <mutex>

namespace warpshop_cpu {

void check_access(Touch touch, Width width) {
    if (touch.bytes && needs_check(touch.address))
        running ? check_device_access(touch, width) : check_host_access(touch);
}

void check_host_access(const Touch &touch) {
    // A parallel loop on the host brings several threads here. A report may run the program's code.
    static std::recursive_mutex turn;
    const std::lock_guard<std::recursive_mutex> lock(turn);
    Region *region = region_for_host(touch.address);
    if (!region) {
        Region *registered = registered_region(touch.address, touch.bytes);
        if (registered && library_work == LibraryWork::none)
            check_waited(touch, *registered);
        return check_result_read(touch);
    }
    if (region->name && is_program_constant(touch.address))
        return;
    end_sample_if(launch_was_cut);
    if (library_work != LibraryWork::none)
        return check_library_access(touch, *region);
    if (!region->host_may_use() || region->freed.call || !region->holds(touch.address, touch.bytes))
        report_host_use(touch, *region);
    check_waited(touch, *region);
    unsigned char *written =
        region->written ? region->written + (touch.address - region->start) : nullptr;
    if (written && !only_reads(touch.kind))
        memset(written, 1, touch.bytes);
    else if (written && !*written && touch.kind == Kind::read && touch.bytes <= sizeof(double))
        check_unwritten(touch, *region);
}

static void check_registered_access(Touch touch, Region &region, Width width) {
    if (!region.holds(touch.address, touch.bytes))
        report_outside(touch, region);
    Site &site = site_at(touch.place);
    if (!only_reads(touch.kind)) {
        settle();
        confirm_suspicion(); // the twins do not compare such writes
    }
    if (touch.kind == Kind::volatile_read || touch.kind == Kind::volatile_write)
        touch.kind = enter_volatile(touch, region, site);
    check_races(touch, touch.bytes, region, site);
    check_claims(touch, region);
    if (profiling)
        profile_access(touch, region, site, width == Width::one_instruction);
}

void check_stray(const Touch &touch, const Region *nearest, Width width) {
    const auto &passed = launched.host_constants;
    if (std::count(passed.begin(), passed.end(), touch.address))
        report_unknown_address(touch);
    if (is_program_constant(touch.address) || is_coordinate(touch.address))
        return;
    if (Region *registered = registered_region(touch.address))
        return check_registered_access(touch, *registered, width);
    // A variable has no margin, so a stray index lands among its neighbours and says more than they
    // do.
    if (!nearest || !nearest->margin)
        settle();
    nearest ? report_outside(touch, *nearest) : report_unknown_address(touch);
}

// The hook for 16 bytes also serves a struct of two doubles, for which 8-byte alignment is enough.
void check_alignment(const Touch &touch, const Region &region, Site &site) {
    if (touch.bytes != 16 || uintptr_t(touch.address) % 8 ||
        (!site.loosely_aligned && source_line(touch.place).copies_vector))
        report_misaligned(touch, region);
    site.loosely_aligned = true;
}

Kind enter_volatile(const Touch &touch, const Region &region, Site &site) {
    static int64_t steps_at_read;
    Thread &thread = *running;
    site.is_volatile = true;
    if (touch.kind == Kind::volatile_read) {
        poll(touch.address);
        steps_at_read = steps_left;
    }
    // volatile on a shared array is mostly an attempt to do without __syncwarp().
    if (region.space == Space::shared && region.bytes > touch.bytes && !thread.block->signals)
        return touch.kind == Kind::volatile_read ? Kind::read : Kind::write;
    if (touch.kind == Kind::volatile_read) {
        acquire(thread);
        return touch.kind;
    }
    thread.block->wrote_volatile |= region.space != Space::shared;
    publish(*thread.block);
    // The cell tells whether this statement, with no branch in between, has just read the same
    // place.
    if (!region.cells)
        return touch.kind;
    const Access last = region.cells[(touch.address - region.start) >> region.cell_shift].other;
    const bool just_read = last.kind() == Kind::volatile_read && last.thread() == thread.number &&
                           last.time == now &&
                           (steps_left == steps_at_read || steps_left == STEPS_BETWEEN_LOOKS);
    return just_read ? Kind::volatile_update : touch.kind;
}

} // namespace warpshop_cpu
