// The checks that every load and store goes through, inlined into each hook.
#pragma once
#include "api.h"
#include "host_memory.h"
#include "profile.h"
#include "races.h"
#include "rivals.h"
#include "shared.h"
#include "unwritten.h"

namespace warpshop_cpu {

enum class Width { one_instruction, any };

void check_alignment(const Touch &touch, const Region &region, Site &site);
// Returns only if a kernel may use this address, though it is in no region.
void check_stray(const Touch &touch, const Region *nearest, Width width);
// Gives the kind that a volatile access counts as.
Kind enter_volatile(const Touch &touch, const Region &region, Site &site);

WARPSHOP_INLINE void check_device_access(Touch &touch, Width width) {
    // Copies, which stay constants in each hook though the rare paths are given the whole.
    const char *const address = touch.address;
    const size_t bytes = touch.bytes;
    const bool reads = only_reads(touch.kind);
    Region *found = region_at(address);
    if (!found || !found->holds(address, bytes) || found->freed.call)
        return check_stray(touch, found, width);
    Region &region = *found;
    Site &site = site_at(touch.place);
    if (!reads)
        settle();
    if (touch.kind == Kind::volatile_read || touch.kind == Kind::volatile_write)
        touch.kind = enter_volatile(touch, region, site);
    if (region.space == Space::shared) {
        if (region.owner_began != running->block->began)
            claim_shared(region, touch.place);
    } else if (region.space == Space::constant) {
        return reads ? void() : report_constant_written(touch, region);
    } else if (region.device != launched.device && !region.host_may_use() && !region.name &&
               !has_peer_access(region.device)) {
        report_wrong_device(touch, region);
    }
    if (width == Width::one_instruction && uintptr_t(address) % bytes)
        check_alignment(touch, region, site);
    charge_steps(4);
    if (!steering.ignore_global_races || region.space != Space::device)
        if (check_races(touch, bytes, region, site) && width == Width::one_instruction &&
            !profiling && !site.loosely_aligned)
            note_repeatable(address, bytes);
    if (!region.claims.empty())
        check_claims(touch, region);
    if (region.written) {
        unsigned char *written = region.written + (address - region.start);
        if (!written[0] && (reads || touch.kind == Kind::accumulate || touch.kind == Kind::select))
            check_unwritten(touch, region);
        if (!reads)
            memset(written, 1, bytes);
    }
    if (!reads && writes_are_noted && region.space != Space::shared)
        note_write(touch, region);
    if (profiling)
        profile_access(touch, region, site,
                       width == Width::one_instruction && !site.loosely_aligned);
}

WARPSHOP_INLINE bool needs_check(const void *address) {
    if (const Thread *thread = running)
        return uintptr_t(address) - uintptr_t(thread->fiber->stack) >= STACK_BYTES;
    return region_at(address) || unwritten_results.holds(address) ||
           registered_bounds.holds(address);
}

void check_host_access(const Touch &touch);

// The rare and the varied go through this one copy of the checks.
void check_access(Touch touch, Width width);

} // namespace warpshop_cpu
