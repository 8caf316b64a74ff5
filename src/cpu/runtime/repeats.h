// Most reads of a tile repeat one that has just been checked. If every thread of the block is in
// order with the last write there, another such read can neither be wrong nor tell anything new.
// That lasts until the clock ticks, the block stops running, or something that was read is written.
#pragma once
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace warpshop_cpu {

// An entry is an address, with the size of the read and the epoch in the bits above it.
constexpr size_t REPEATS = 16384;
constexpr unsigned SIZE_BIT = 48, EPOCH_BIT = 51;
inline uint64_t repeats[REPEATS];
inline uint64_t repeat_epoch = 1ULL << EPOCH_BIT;

inline void forget_repeats() {
    if ((repeat_epoch += 1ULL << EPOCH_BIT) != 0)
        return;
    memset(repeats, 0, sizeof repeats);
    repeat_epoch = 1ULL << EPOCH_BIT;
}

inline uint64_t &repeat_for(const char *address, size_t bytes) {
    return repeats[uintptr_t(address) / bytes % REPEATS];
}

inline uint64_t repeat_of(const char *address, size_t bytes) {
    return uintptr_t(address) + repeat_epoch + (uint64_t(__builtin_ctzl(bytes) ^ 2) << SIZE_BIT);
}

inline bool is_repeat(const char *address, size_t bytes) {
    return __builtin_expect(repeat_for(address, bytes) == repeat_of(address, bytes), true);
}

inline void note_repeatable(const char *address, size_t bytes) {
    repeat_for(address, bytes) = repeat_of(address, bytes);
}

} // namespace warpshop_cpu
