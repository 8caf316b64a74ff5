// A 16-bit floating-point type, its pair, and their functions. cuda_fp16.h and cuda_bf16.h each
// include it, after saying how their names are spelt: a C++ template could not make those.
// Every result is worked out in double and rounded once. Shuffles and __ldg take any type already.
#pragma GCC system_header
#include "formats.h"

#include <cuda_runtime.h>
#include <type_traits>

#define WARPSHOP_ONE WARPSHOP_TYPE()
#define WARPSHOP_TWO WARPSHOP_TYPE(2)
#define WARPSHOP_VALUE(number) warpshop_cpu::decode(WARPSHOP_FORMAT, (number).__x)
#define WARPSHOP_FUNCTION(Result, name, parameters, ...) \
    WARPSHOP_INLINE Result name parameters {             \
        return __VA_ARGS__;                              \
    }

struct WARPSHOP_TYPE(_raw) {
    unsigned short x;
};

struct alignas(4) WARPSHOP_TYPE(2_raw) {
    unsigned short x, y;
};

struct WARPSHOP_ONE {
    using Raw = WARPSHOP_TYPE(_raw);
    unsigned short __x;

    WARPSHOP_ONE() = default;
    WARPSHOP_INLINE constexpr WARPSHOP_ONE(Raw raw) : __x(raw.x) {}
    WARPSHOP_INLINE WARPSHOP_ONE(float value) : __x(warpshop_cpu::encode(WARPSHOP_FORMAT, value)) {}
    template <class Number, class = std::enable_if_t<std::is_arithmetic<Number>::value>>
    WARPSHOP_INLINE WARPSHOP_ONE(Number value)
        : __x(warpshop_cpu::encode(WARPSHOP_FORMAT, value)) {}

    WARPSHOP_FUNCTION(, operator float, () const, WARPSHOP_VALUE(*this))
    WARPSHOP_FUNCTION(, operator Raw, () const, {__x})
    WARPSHOP_FUNCTION(, operator Raw, () const volatile, {__x})
    // A template, so that it is not chosen for a variable that is not volatile.
    template <class = void> WARPSHOP_INLINE void operator=(const WARPSHOP_ONE &other) volatile {
        __x = other.__x;
    }
};

struct alignas(4) WARPSHOP_TWO {
    using Raw = WARPSHOP_TYPE(2_raw);
    WARPSHOP_ONE x, y;

    WARPSHOP_TWO() = default;
    WARPSHOP_INLINE constexpr WARPSHOP_TWO(WARPSHOP_ONE low, WARPSHOP_ONE high) : x(low), y(high) {}
    WARPSHOP_INLINE WARPSHOP_TWO(Raw raw) {
        x.__x = raw.x;
        y.__x = raw.y;
    }
    WARPSHOP_FUNCTION(, operator Raw, () const, {x.__x, y.__x})
};

// Conversions.
#define WARPSHOP_FROM(prefix, suffix, From, ...) \
    WARPSHOP_FUNCTION(WARPSHOP_ONE, WARPSHOP_NAME(prefix, suffix), (From x), __VA_ARGS__)
#define WARPSHOP_TO(suffix, To, ...) \
    WARPSHOP_FUNCTION(To, WARPSHOP_NAME(__, suffix), (WARPSHOP_ONE x), __VA_ARGS__)
#define WARPSHOP_ROUNDED_FROM(name, From, mode) \
    WARPSHOP_FROM(__##name##2, _##mode, From,   \
                  WARPSHOP_ONE::Raw{            \
                      (unsigned short)encode(WARPSHOP_FORMAT, x, warpshop_cpu::Rounding::mode)})
#define WARPSHOP_ROUNDED_TO(name, To, mode)                                             \
    WARPSHOP_TO(2##name##_##mode, To,                                                   \
                to_integer(WARPSHOP_VALUE(x), warpshop_cpu::Rounding::mode, sizeof(To), \
                           std::is_signed<To>::value))
#define WARPSHOP_EACH_MODE(X, name, Other) \
    X(name, Other, rn) X(name, Other, rz) X(name, Other, ru) X(name, Other, rd)
#define WARPSHOP_INTEGER(name, Integer)                      \
    WARPSHOP_EACH_MODE(WARPSHOP_ROUNDED_FROM, name, Integer) \
    WARPSHOP_EACH_MODE(WARPSHOP_ROUNDED_TO, name, Integer)

WARPSHOP_EACH_MODE(WARPSHOP_ROUNDED_FROM, float, float)
WARPSHOP_INTEGER(short, short)
WARPSHOP_INTEGER(ushort, unsigned short)
WARPSHOP_INTEGER(int, int)
WARPSHOP_INTEGER(uint, unsigned)
WARPSHOP_INTEGER(ll, long long)
WARPSHOP_INTEGER(ull, unsigned long long)
WARPSHOP_ROUNDED_TO(char, signed char, rz)
WARPSHOP_ROUNDED_TO(uchar, unsigned char, rz)
WARPSHOP_FROM(__float2, , float, x)
WARPSHOP_FROM(__double2, , double, x)
WARPSHOP_FROM(__short_as_, , short, WARPSHOP_ONE::Raw{(unsigned short)x})
WARPSHOP_FROM(__ushort_as_, , unsigned short, WARPSHOP_ONE::Raw{x})
WARPSHOP_FROM(__low2, , WARPSHOP_TWO, x.x)
WARPSHOP_FROM(__high2, , WARPSHOP_TWO, x.y)
WARPSHOP_TO(2float, float, x)
WARPSHOP_TO(_as_short, short, x.__x)
WARPSHOP_TO(_as_ushort, unsigned short, x.__x)

#define WARPSHOP_PAIR(name, parameters, ...) \
    WARPSHOP_FUNCTION(WARPSHOP_TWO, name, parameters, {__VA_ARGS__})
WARPSHOP_PAIR(WARPSHOP_NAME(make_, 2), (WARPSHOP_ONE x, WARPSHOP_ONE y), x, y)
WARPSHOP_PAIR(WARPSHOP_NAME(__halves2, 2), (WARPSHOP_ONE x, WARPSHOP_ONE y), x, y)
WARPSHOP_PAIR(WARPSHOP_NAME(__float2, 2_rn), (float x), x, x)
WARPSHOP_PAIR(WARPSHOP_NAME(__floats2, 2_rn), (float x, float y), x, y)
WARPSHOP_PAIR(WARPSHOP_NAME(__float22, 2_rn), (float2 x), x.x, x.y)
WARPSHOP_PAIR(WARPSHOP_NAME(__low2, 2), (WARPSHOP_TWO x), x.x, x.x)
WARPSHOP_PAIR(WARPSHOP_NAME(__high2, 2), (WARPSHOP_TWO x), x.y, x.y)
WARPSHOP_PAIR(WARPSHOP_NAME(__lows2, 2), (WARPSHOP_TWO x, WARPSHOP_TWO y), x.x, y.x)
WARPSHOP_PAIR(WARPSHOP_NAME(__highs2, 2), (WARPSHOP_TWO x, WARPSHOP_TWO y), x.y, y.y)
WARPSHOP_PAIR(__lowhigh2highlow, (WARPSHOP_TWO x), x.y, x.x)
WARPSHOP_FUNCTION(float2, WARPSHOP_NAME(__, 22float2), (WARPSHOP_TWO x), {x.x, x.y})
WARPSHOP_FUNCTION(float, __low2float, (WARPSHOP_TWO x), x.x)
WARPSHOP_FUNCTION(float, __high2float, (WARPSHOP_TWO x), x.y)

// A function of one number and its twin for a pair, from the result in terms of x, y and z.
#define WARPSHOP_UNARY(one, two, result)               \
    WARPSHOP_INLINE WARPSHOP_ONE one(WARPSHOP_ONE a) { \
        const double x = WARPSHOP_VALUE(a);            \
        return result;                                 \
    }                                                  \
    WARPSHOP_PAIR(two, (WARPSHOP_TWO a), one(a.x), one(a.y))
#define WARPSHOP_BINARY(Result, one, two, result)                  \
    WARPSHOP_INLINE Result one(WARPSHOP_ONE a, WARPSHOP_ONE b) {   \
        const double x = WARPSHOP_VALUE(a), y = WARPSHOP_VALUE(b); \
        return result;                                             \
    }                                                              \
    WARPSHOP_PAIR(two, (WARPSHOP_TWO a, WARPSHOP_TWO b), one(a.x, b.x), one(a.y, b.y))
#define WARPSHOP_FUSED(suffix, result)                                                            \
    WARPSHOP_INLINE WARPSHOP_ONE __hfma##suffix(WARPSHOP_ONE a, WARPSHOP_ONE b, WARPSHOP_ONE c) { \
        const double x =                                                                          \
            warpshop_cpu::multiply_add(WARPSHOP_VALUE(a), WARPSHOP_VALUE(b), WARPSHOP_VALUE(c));  \
        return result;                                                                            \
    }                                                                                             \
    WARPSHOP_PAIR(__hfma2##suffix, (WARPSHOP_TWO a, WARPSHOP_TWO b, WARPSHOP_TWO c),              \
                  __hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y))
#define WARPSHOP_SATURATED(value) warpshop_cpu::lesser(warpshop_cpu::greater(value, 0), 1)
#define WARPSHOP_ARITHMETIC(name, sign)                            \
    WARPSHOP_BINARY(WARPSHOP_ONE, name, name##2, x sign y)         \
    WARPSHOP_BINARY(WARPSHOP_ONE, name##_rn, name##2_rn, x sign y) \
    WARPSHOP_BINARY(WARPSHOP_ONE, name##_sat, name##2_sat, WARPSHOP_SATURATED(x sign y))
#define WARPSHOP_COMPARISON(name, result)                                            \
    WARPSHOP_BINARY(bool, __h##name, __h##name##2, result)                           \
    WARPSHOP_FUNCTION(bool, __hb##name##2, (WARPSHOP_TWO a, WARPSHOP_TWO b),         \
                      __h##name(a.x, b.x) && __h##name(a.y, b.y))                    \
    WARPSHOP_FUNCTION(unsigned, __h##name##2_mask, (WARPSHOP_TWO a, WARPSHOP_TWO b), \
                      __h##name(a.x, b.x) * 0xffffU | __h##name(a.y, b.y) * 0xffff0000U)
// The second of each, whose name ends in u, is true of a NaN.
#define WARPSHOP_COMPARISONS(name, result) \
    WARPSHOP_COMPARISON(name, result)      \
    WARPSHOP_COMPARISON(name##u, (result) || __builtin_isunordered(x, y))
#define WARPSHOP_MATHS(name, result) WARPSHOP_UNARY(h##name, h2##name, result)

WARPSHOP_ARITHMETIC(__hadd, +)
WARPSHOP_ARITHMETIC(__hsub, -)
WARPSHOP_ARITHMETIC(__hmul, *)
WARPSHOP_BINARY(WARPSHOP_ONE, __hdiv, __h2div, x / y)
WARPSHOP_BINARY(WARPSHOP_ONE, __hmin, __hmin2, warpshop_cpu::lesser(x, y))
WARPSHOP_BINARY(WARPSHOP_ONE, __hmax, __hmax2, warpshop_cpu::greater(x, y))
WARPSHOP_BINARY(WARPSHOP_ONE, __hmin_nan, __hmin2_nan,
                x != x || y != y ? NAN : warpshop_cpu::lesser(x, y))
WARPSHOP_BINARY(WARPSHOP_ONE, __hmax_nan, __hmax2_nan,
                x != x || y != y ? NAN : warpshop_cpu::greater(x, y))
WARPSHOP_FUSED(, x)
WARPSHOP_FUSED(_sat, WARPSHOP_SATURATED(x))
WARPSHOP_FUSED(_relu, x <= 0 ? 0 : x)
WARPSHOP_UNARY(__hneg, __hneg2, -x)
WARPSHOP_UNARY(__habs, __habs2, fabs(x))
WARPSHOP_COMPARISONS(eq, x == y)
WARPSHOP_COMPARISONS(ne, x < y || y < x)
WARPSHOP_COMPARISONS(lt, x < y)
WARPSHOP_COMPARISONS(le, x <= y)
WARPSHOP_COMPARISONS(gt, x > y)
WARPSHOP_COMPARISONS(ge, x >= y)
WARPSHOP_FUNCTION(bool, __hisnan, (WARPSHOP_ONE x), __hneu(x, x))
WARPSHOP_FUNCTION(int, __hisinf, (WARPSHOP_ONE x), __builtin_isinf_sign(WARPSHOP_VALUE(x)))
WARPSHOP_PAIR(__hisnan2, (WARPSHOP_TWO x), __hisnan(x.x), __hisnan(x.y))
WARPSHOP_MATHS(sqrt, sqrt(x))
WARPSHOP_MATHS(rsqrt, 1 / sqrt(x))
WARPSHOP_MATHS(rcp, 1 / x)
WARPSHOP_MATHS(exp, exp(x))
WARPSHOP_MATHS(exp2, exp2(x))
WARPSHOP_MATHS(exp10, pow(10, x))
WARPSHOP_MATHS(log, log(x))
WARPSHOP_MATHS(log2, log2(x))
WARPSHOP_MATHS(log10, log10(x))
WARPSHOP_MATHS(sin, sin(x))
WARPSHOP_MATHS(cos, cos(x))
WARPSHOP_MATHS(tanh, tanh(x))
WARPSHOP_MATHS(tanh_approx, tanh(x))
WARPSHOP_MATHS(ceil, ceil(x))
WARPSHOP_MATHS(floor, floor(x))
WARPSHOP_MATHS(trunc, trunc(x))
WARPSHOP_MATHS(rint, rint(x))

// Operators.
#define WARPSHOP_OPERATOR(Type, sign, function)                              \
    WARPSHOP_FUNCTION(Type, operator sign, (Type x, Type y), function(x, y)) \
    WARPSHOP_FUNCTION(Type &, operator sign##=, (Type & x, Type y), x = function(x, y))
#define WARPSHOP_STEP(Type, sign, function, one)                               \
    WARPSHOP_FUNCTION(Type &, operator sign, (Type & x), x = function(x, one)) \
    WARPSHOP_FUNCTION(Type, operator sign, (Type & x, int), std::exchange(x, function(x, one)))
#define WARPSHOP_OPERATORS(Type, all, width, divide, one)                             \
    WARPSHOP_OPERATOR(Type, +, __hadd##width)                                         \
    WARPSHOP_OPERATOR(Type, -, __hsub##width)                                         \
    WARPSHOP_OPERATOR(Type, *, __hmul##width)                                         \
    WARPSHOP_OPERATOR(Type, /, divide)                                                \
    WARPSHOP_STEP(Type, ++, __hadd##width, one)                                       \
    WARPSHOP_STEP(Type, --, __hsub##width, one)                                       \
    WARPSHOP_FUNCTION(Type, operator+, (Type x), x)                                   \
    WARPSHOP_FUNCTION(Type, operator-, (Type x), __hneg##width(x))                    \
    WARPSHOP_FUNCTION(bool, operator==, (Type x, Type y), __h##all##eq##width(x, y))  \
    WARPSHOP_FUNCTION(bool, operator!=, (Type x, Type y), __h##all##neu##width(x, y)) \
    WARPSHOP_FUNCTION(bool, operator<, (Type x, Type y), __h##all##lt##width(x, y))   \
    WARPSHOP_FUNCTION(bool, operator<=, (Type x, Type y), __h##all##le##width(x, y))  \
    WARPSHOP_FUNCTION(bool, operator>, (Type x, Type y), __h##all##gt##width(x, y))   \
    WARPSHOP_FUNCTION(bool, operator>=, (Type x, Type y), __h##all##ge##width(x, y))
WARPSHOP_OPERATORS(WARPSHOP_ONE, , , __hdiv, WARPSHOP_ONE(1))
WARPSHOP_OPERATORS(WARPSHOP_TWO, b, 2, __h2div, WARPSHOP_TWO(1, 1))

WARPSHOP_FUNCTION(WARPSHOP_ONE, atomicAdd, (WARPSHOP_ONE * address, WARPSHOP_ONE value),
                  WARPSHOP_ONE::Raw{WARPSHOP_NAME(warpshop_cpu_add_, )(&address->__x, value.__x)})
WARPSHOP_INLINE WARPSHOP_TWO atomicAdd(WARPSHOP_TWO *address, WARPSHOP_TWO value) {
    const unsigned old = WARPSHOP_NAME(warpshop_cpu_add_, )(reinterpret_cast<unsigned *>(address),
                                                            value.x.__x | value.y.__x * 0x10000U);
    return WARPSHOP_TWO::Raw{(unsigned short)old, (unsigned short)(old >> 16)};
}

#undef WARPSHOP_FORMAT
#undef WARPSHOP_TYPE
#undef WARPSHOP_NAME
