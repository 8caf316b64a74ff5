// Thread coordinates, barriers, fences and warp operations.
#pragma once
#include "vectors.h"

// Being const and having no constructor, these are read without a hook; the scheduler writes them
// under another name.
extern const uint3 threadIdx __asm__("warpshop_cpu_thread_index");
extern const uint3 blockIdx __asm__("warpshop_cpu_block_index");
extern const uint3 blockDim __asm__("warpshop_cpu_block_size");
extern const uint3 gridDim __asm__("warpshop_cpu_grid_size");
constexpr int warpSize = 32;

void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);
void __threadfence_block();
void __threadfence();
void __threadfence_system();
void __nanosleep(unsigned nanoseconds);
[[noreturn]] void __trap();
long long clock64();

namespace warpshop_cpu {

// Waits for every thread of the grid. It is a finding unless the launch is a cooperative one.
void grid_sync();
bool is_cooperative();

enum class WarpCall : unsigned char {
    sync,
    active,
    shuffle,
    up,
    down,
    butterfly,
    ballot,
    match,
    add,
    min,
    max,
    bit_and,
    bit_or,
    bit_xor
};

// Waits for the lanes in the mask, then gives this lane's result.
long long warp_call(WarpCall call, unsigned mask, long long value, int lane = 0, int width = 32);

template <class T> union Bits {
    long long bits;
    T value;
};

template <class T>
WARPSHOP_INLINE T shuffle(WarpCall call, unsigned mask, T value, int lane, int width) {
    Bits<T> both{0};
    both.value = value;
    both.bits = warp_call(call, mask, both.bits, lane, width);
    return both.value;
}

// What the translator turns inline PTX into: each operand is a register, which it may write.
struct Register {
    static constexpr unsigned long long UNSET = 0xFBFBFBFBFBFBFBFB;
    unsigned long long bits;
    bool written;
};
void run_ptx(Register *registers, unsigned count, const char *text);

template <class T> WARPSHOP_INLINE unsigned long long register_bits(T value) {
    Bits<T> both{0};
    both.value = value;
    return both.bits;
}

template <class T> WARPSHOP_INLINE void from_register(T &output, const Register &result) {
    if (result.written)
        output = Bits<T>{(long long)result.bits}.value;
}

} // namespace warpshop_cpu

size_t __cvta_generic_to_shared(const void *address);
size_t __cvta_generic_to_global(const void *address);
void *__cvta_shared_to_generic(size_t address);
void *__cvta_global_to_generic(size_t address);

#define WARPSHOP_WARP(call, ...) warpshop_cpu::warp_call(warpshop_cpu::WarpCall::call, __VA_ARGS__)

WARPSHOP_INLINE void __syncwarp(unsigned mask = ~0U) {
    WARPSHOP_WARP(sync, mask, 0);
}
WARPSHOP_INLINE unsigned __activemask() {
    return WARPSHOP_WARP(active, ~0U, 0);
}
WARPSHOP_INLINE unsigned __ballot_sync(unsigned mask, int predicate) {
    return WARPSHOP_WARP(ballot, mask, predicate);
}
WARPSHOP_INLINE int __any_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, predicate) != 0;
}
WARPSHOP_INLINE int __all_sync(unsigned mask, int predicate) {
    return __ballot_sync(mask, !predicate) == 0;
}
WARPSHOP_INLINE int __uni_sync(unsigned mask, int predicate) {
    return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}
template <class T> WARPSHOP_INLINE unsigned __match_any_sync(unsigned mask, T value) {
    warpshop_cpu::Bits<T> both{0};
    both.value = value;
    return WARPSHOP_WARP(match, mask, both.bits);
}
template <class T> WARPSHOP_INLINE unsigned __match_all_sync(unsigned mask, T value, int *same) {
    const unsigned matching = __match_any_sync(mask, value);
    *same = matching == __ballot_sync(mask, 1);
    return *same ? mask : 0;
}

// The unary plus promotes bool, char and short to int, as CUDA's overloads do.
#define WARPSHOP_SHUFFLE(name, call)                                                           \
    template <class T>                                                                         \
    WARPSHOP_INLINE auto name(unsigned mask, T value, int lane, int width = warpSize)          \
        ->decltype(+value) {                                                                   \
        return warpshop_cpu::shuffle(warpshop_cpu::WarpCall::call, mask, +value, lane, width); \
    }
WARPSHOP_SHUFFLE(__shfl_sync, shuffle)
WARPSHOP_SHUFFLE(__shfl_up_sync, up)
WARPSHOP_SHUFFLE(__shfl_down_sync, down)
WARPSHOP_SHUFFLE(__shfl_xor_sync, butterfly)
#undef WARPSHOP_SHUFFLE

#define WARPSHOP_REDUCE(name, call, T)               \
    WARPSHOP_INLINE T name(unsigned mask, T value) { \
        return WARPSHOP_WARP(call, mask, value);     \
    }
WARPSHOP_REDUCE(__reduce_add_sync, add, int)
WARPSHOP_REDUCE(__reduce_min_sync, min, int)
WARPSHOP_REDUCE(__reduce_max_sync, max, int)
WARPSHOP_REDUCE(__reduce_add_sync, add, unsigned)
WARPSHOP_REDUCE(__reduce_min_sync, min, unsigned)
WARPSHOP_REDUCE(__reduce_max_sync, max, unsigned)
WARPSHOP_REDUCE(__reduce_and_sync, bit_and, unsigned)
WARPSHOP_REDUCE(__reduce_or_sync, bit_or, unsigned)
WARPSHOP_REDUCE(__reduce_xor_sync, bit_xor, unsigned)
#undef WARPSHOP_REDUCE
#undef WARPSHOP_WARP
