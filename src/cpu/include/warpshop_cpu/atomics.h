// The atomic functions. One list declares them here and defines them in the runtime.
#pragma once

#define WARPSHOP_INTEGER_ATOMIC(X, name, kind, result) \
    X(name, int, kind, result)                         \
    X(name, unsigned, kind, result)                    \
    X(name, unsigned long long, kind, result)

// For cuda_fp16.h and cuda_bf16.h: the bits of one number, and of a pair.
#define WARPSHOP_NARROW_ATOMIC(X, name, format)                                \
    X(name, unsigned short, accumulate, add_pairs(Format::format, old, value)) \
    X(name, unsigned, accumulate, add_pairs(Format::format, old, value))

// X(name, type, kind of access, the new value in terms of `old` and `value`)
#define WARPSHOP_ATOMICS(X)                                                       \
    WARPSHOP_INTEGER_ATOMIC(X, atomicAdd, accumulate, old + 0ULL + value)         \
    X(atomicAdd, float, accumulate, old + value)                                  \
    X(atomicAdd, double, accumulate, old + value)                                 \
    WARPSHOP_NARROW_ATOMIC(X, warpshop_cpu_add_half, f16)                         \
    WARPSHOP_NARROW_ATOMIC(X, warpshop_cpu_add_bfloat16, bf16)                    \
    X(atomicSub, int, accumulate, old + 0ULL - value)                             \
    X(atomicSub, unsigned, accumulate, old - value)                               \
    X(atomicInc, unsigned, accumulate, old >= value ? 0 : old + 1)                \
    X(atomicDec, unsigned, accumulate, old == 0 || old > value ? value : old - 1) \
    WARPSHOP_INTEGER_ATOMIC(X, atomicXor, accumulate, old ^ value)                \
    WARPSHOP_INTEGER_ATOMIC(X, atomicAnd, select, (old & value))                  \
    WARPSHOP_INTEGER_ATOMIC(X, atomicOr, select, old | value)                     \
    WARPSHOP_INTEGER_ATOMIC(X, atomicMin, select, value < old ? value : old)      \
    X(atomicMin, long long, select, value < old ? value : old)                    \
    WARPSHOP_INTEGER_ATOMIC(X, atomicMax, select, value > old ? value : old)      \
    X(atomicMax, long long, select, value > old ? value : old)                    \
    WARPSHOP_INTEGER_ATOMIC(X, atomicExch, swap, value)                           \
    X(atomicExch, float, swap, value)

#define WARPSHOP_SWAPS(X) \
    X(int) X(unsigned) X(unsigned long long) X(unsigned short) X(unsigned char)

#define WARPSHOP_DECLARE_ATOMIC(name, T, kind, result) \
    T name(T *address, T value);                       \
    T name##_block(T *address, T value);               \
    T name##_system(T *address, T value);
WARPSHOP_ATOMICS(WARPSHOP_DECLARE_ATOMIC)
#undef WARPSHOP_DECLARE_ATOMIC

#define WARPSHOP_DECLARE_SWAP(T)                        \
    T atomicCAS(T *address, T expected, T value);       \
    T atomicCAS_block(T *address, T expected, T value); \
    T atomicCAS_system(T *address, T expected, T value);
WARPSHOP_SWAPS(WARPSHOP_DECLARE_SWAP)
#undef WARPSHOP_DECLARE_SWAP
