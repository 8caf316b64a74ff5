#include "access.h"

#include <warpshop_cpu/formats.h>

using namespace warpshop_cpu;

namespace {

bool next_result_is_unused;

// A thread reads a value that other threads swap, works out the next from it, and swaps that in
// whatever has happened meanwhile. A flag or a lock is told apart by always getting the same value.
void check_blind_swap(const Touch &touch, Site &site, uint64_t value, const char *name) {
    const bool varies = site.swaps && site.last_swapped != value;
    site.swaps = true;
    site.last_swapped = value;
    const Region *region = region_at(touch.address);
    if (std::exchange(running->read_beside_swap, nullptr) != touch.address || !varies || !region)
        return;
    fault(
        {"not-atomic", touch.place,
         format("%s with %s, after a separate read, so another thread's update in between is lost",
                sentence(touch, *region).c_str(), name),
         "use one atomic for the whole update, such as atomicAdd, or atomicMax on integers; or repeat atomicCAS in a loop until it gives back the value that you expected"});
}

// Null if the running block has no access there yet.
Cell *cell_at(const void *address) {
    const Region *region = region_at(address);
    if (!region || !region->holds(address, 1) || !region->cells ||
        (region->space == Space::shared && region->owner_began != running->block->began))
        return nullptr;
    return &region
                ->cells[(static_cast<const char *>(address) - region->start) >> region->cell_shift];
}

bool is_untouched(const void *address) {
    const Cell *cell = cell_at(address);
    return !cell || std::max(cell->write.time, cell->other.time) < launched.began;
}

// The last ticket of a "last block" sum, which a block takes once it has written its own part.
bool is_last_ticket(const void *address, double old) {
    const Cell *cell = cell_at(address);
    return running->block->wrote_volatile && cell && cell->other.time >= launched.began &&
           cell->other.time < running->block->began &&
           old + 1 == 1.0 * launched.grid.x * launched.grid.y * launched.grid.z;
}

template <class T> uint64_t bits_of(T value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

// Only one thread runs at a time, so a plain update is atomic. `expected` is for atomicCAS.
template <class T, class Update>
T update(T *address, Kind kind, Scope scope, Place place, const T *expected, Update new_value) {
    const Touch touch = {reinterpret_cast<char *>(address), sizeof(T), kind, place};
    const bool unused = std::exchange(next_result_is_unused, false);
    if (running) {
        Site &site = site_at(place);
        site.scope = scope;
        if (kind == Kind::swap && !expected)
            site.clears = unused && new_value(T()) == 0 && (site.clears || is_untouched(address));
        if (kind == Kind::swap && unused)
            check_blind_swap(touch, site, bits_of(expected ? *expected : new_value(T())),
                             expected ? "an atomicCAS that is not tried again" : "atomicExch");
        if (kind == Kind::accumulate && std::is_integral_v<T> && cell_at(address))
            running->block->is_last |= is_last_ticket(address, double(*address));
        publish(*running->block);
        acquire(*running);
        charge_steps(12);
    }
    check_access(touch, Width::one_instruction);
    if (Cell *cell = running && site_at(place).clears ? cell_at(address) : nullptr)
        cell->write = cell->other; // so that the thread's own next atomic does not hide it
    const T old = *address;
    *address = new_value(old);
    // An atomic that changes nothing, or a swap, may be a thread waiting for a flag or a lock.
    if (running && (*address == old || kind == Kind::swap))
        poll(address);
    return old;
}

} // namespace

void warpshop_cpu::result_is_unused() {
    next_result_is_unused = true;
}

#define DEFINE_ONE(name, scope, T, kind, result)                                              \
    T name(T *address, T value) {                                                             \
        return update<T>(address, Kind::kind, Scope::scope, HOOK_PLACE, nullptr,              \
                         [value]([[maybe_unused]] T old) { return static_cast<T>(result); }); \
    }
#define DEFINE_ATOMIC(name, T, kind, result)         \
    DEFINE_ONE(name, device, T, kind, result)        \
    DEFINE_ONE(name##_block, block, T, kind, result) \
    DEFINE_ONE(name##_system, system, T, kind, result)

#define DEFINE_ONE_SWAP(name, scope, T)                                            \
    T name(T *address, T expected, T value) {                                      \
        return update<T>(address, Kind::swap, Scope::scope, HOOK_PLACE, &expected, \
                         [=](T old) { return old == expected ? value : old; });    \
    }
#define DEFINE_SWAP(T)                         \
    DEFINE_ONE_SWAP(atomicCAS, device, T)      \
    DEFINE_ONE_SWAP(atomicCAS_block, block, T) \
    DEFINE_ONE_SWAP(atomicCAS_system, system, T)

WARPSHOP_ATOMICS(DEFINE_ATOMIC)
WARPSHOP_SWAPS(DEFINE_SWAP)
