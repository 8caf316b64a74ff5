// Compares an access with those that the same memory has had, and records it.
#pragma once
#include "faults.h"
#include "order.h"
#include "steps.h"

namespace warpshop_cpu {

// For a cell whose earlier accesses are not all plainly ordered before this one.
void check_contended(const Touch &touch, const Region &region, Cell &cell, Access access);

// For a read of a cell that a kernel in another stream has read.
void keep_rival_read(Cell &cell, Access access);

// Gives true for a read that may be repeated with no check: see repeats.h.
WARPSHOP_INLINE bool check_races(const Touch &touch, size_t bytes, Region &region,
                                 const Site &site) {
    const size_t offset = touch.address - region.start;
    if (!region.cells || (offset | bytes) & ((1U << region.cell_shift) - 1))
        region.prepare_cells(offset | bytes);
    const Thread &thread = *running;
    const Access access = Access::of(now, thread.number, site.number, touch.kind);
    Cell *cell = &region.cells[offset >> region.cell_shift];
    __builtin_prefetch(cell + 8, 1);
    if (std::max(cell->write.time, cell->other.time) < launched.began &&
        region.space != Space::shared)
        note_progress();
    const uint32_t known_to_all =
        region.space == Space::shared ? thread.block->synced : launched.settled;
    bool repeatable = touch.kind == Kind::read;
    for (const Cell *end = cell + (bytes >> region.cell_shift); cell < end; cell++) {
        if (touch.kind != Kind::read && cell->other.time == now)
            forget_repeats();
        if (!ordered(cell->write, thread))
            check_contended(touch, region, *cell, access);
        else if (touch.kind != Kind::select && ordered(cell->other, thread))
            (overwrites(touch.kind) ? cell->write : cell->other) = access;
        else if (touch.kind != Kind::read || cell->other.kind() != Kind::read)
            check_contended(touch, region, *cell, access);
        else if (cell->other.time < launched.began)
            keep_rival_read(*cell, access);
        // Of two unordered reads the earlier is kept: the later one's thread is likelier to write.
        repeatable &= cell->write.time < known_to_all && cell->other.time == now &&
                      cell->other.kind() == Kind::read;
    }
    return repeatable;
}

} // namespace warpshop_cpu
