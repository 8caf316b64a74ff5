// float4 and its kin, with the sizes and alignments that they have on a GPU.
#pragma once
#include <stddef.h>

// Inlined even at -O0, so that the model sees the line of the program that made the call.
#define WARPSHOP_INLINE inline __attribute__((always_inline))

#define WARPSHOP_VECTORS(name, T)                                \
    struct name##1 {                                             \
        T x;                                                     \
    };                                                           \
    struct alignas(2 * sizeof(T)) name##2 {                      \
        T x, y;                                                  \
    };                                                           \
    struct name##3 {                                             \
        T x, y, z;                                               \
    };                                                           \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { \
        T x, y, z, w;                                            \
    };                                                           \
    constexpr name##1 make_##name##1(T x) {                      \
        return {x};                                              \
    }                                                            \
    constexpr name##2 make_##name##2(T x, T y) {                 \
        return {x, y};                                           \
    }                                                            \
    constexpr name##3 make_##name##3(T x, T y, T z) {            \
        return {x, y, z};                                        \
    }                                                            \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) {       \
        return {x, y, z, w};                                     \
    }

WARPSHOP_VECTORS(char, signed char)
WARPSHOP_VECTORS(uchar, unsigned char)
WARPSHOP_VECTORS(short, short)
WARPSHOP_VECTORS(ushort, unsigned short)
WARPSHOP_VECTORS(int, int)
WARPSHOP_VECTORS(uint, unsigned)
WARPSHOP_VECTORS(long, long)
WARPSHOP_VECTORS(ulong, unsigned long)
WARPSHOP_VECTORS(longlong, long long)
WARPSHOP_VECTORS(ulonglong, unsigned long long)
WARPSHOP_VECTORS(float, float)
WARPSHOP_VECTORS(double, double)
#undef WARPSHOP_VECTORS

// CUDA 13's names for the largest ones say how they are aligned.
#define WARPSHOP_ALIGNED_VECTORS(name, T)                          \
    struct alignas(16) name##4_16a {                               \
        T x, y, z, w;                                              \
    };                                                             \
    struct alignas(32) name##4_32a {                               \
        T x, y, z, w;                                              \
    };                                                             \
    constexpr name##4_16a make_##name##4_16a(T x, T y, T z, T w) { \
        return {x, y, z, w};                                       \
    }                                                              \
    constexpr name##4_32a make_##name##4_32a(T x, T y, T z, T w) { \
        return {x, y, z, w};                                       \
    }
WARPSHOP_ALIGNED_VECTORS(long, long)
WARPSHOP_ALIGNED_VECTORS(ulong, unsigned long)
WARPSHOP_ALIGNED_VECTORS(longlong, long long)
WARPSHOP_ALIGNED_VECTORS(ulonglong, unsigned long long)
WARPSHOP_ALIGNED_VECTORS(double, double)
#undef WARPSHOP_ALIGNED_VECTORS

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const {
        return {x, y, z};
    }
};
