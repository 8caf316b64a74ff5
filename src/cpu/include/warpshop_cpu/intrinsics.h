// CUDA's additions to the maths library, bit operations, and loads and stores with cache hints.
#pragma once
#include "vectors.h"
#include <math.h>

// glibc declares __expf and its kin but does not export them, so ours go by other names.
#define __expf warpshop_cpu_expf
#define __exp10f warpshop_cpu_exp10f
#define __logf warpshop_cpu_logf
#define __log2f warpshop_cpu_log2f
#define __log10f warpshop_cpu_log10f
#define __sinf warpshop_cpu_sinf
#define __cosf warpshop_cpu_cosf
#define __tanf warpshop_cpu_tanf
#define __tanhf warpshop_cpu_tanhf
#define __powf warpshop_cpu_powf
#define __sincosf sincosf

#define CUDART_PI 3.1415926535897931
#define CUDART_PI_F 3.141592654F
#define CUDART_PIO2 1.5707963267948966
#define CUDART_PIO2_F 1.570796327F
#define CUDART_PIO4 0.78539816339744828
#define CUDART_PIO4_F 0.785398163F
#define CUDART_SQRT_TWO 1.4142135623730951
#define CUDART_SQRT_TWO_F 1.414213562F
#define CUDART_SQRT_HALF 0.70710678118654757
#define CUDART_SQRT_HALF_F 0.707106781F
#define CUDART_L2E 1.4426950408889634
#define CUDART_L2E_F 1.442695041F
#define CUDART_LN2 0.69314718055994529
#define CUDART_LN2_F 0.6931471806F
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_INF __builtin_inf()
#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN __builtin_nan("")
#define CUDART_NAN_F __builtin_nanf("")

#define WARPSHOP_ROUNDINGS(X, Result, name, T)              \
    X(Result, name##_rn, (T x), saturate<Result>(rint(x)))  \
    X(Result, name##_rz, (T x), saturate<Result>(trunc(x))) \
    X(Result, name##_ru, (T x), saturate<Result>(ceil(x)))  \
    X(Result, name##_rd, (T x), saturate<Result>(floor(x)))

// Arithmetic in each of the four rounding modes.
#define WARPSHOP_DIRECTED(X, Result, name, parameters, value)                               \
    X(Result, name##_rn, parameters, value)                                                 \
    X(Result, name##_rz, parameters, rounded<Result>(FE_TOWARDZERO, [&] { return value; })) \
    X(Result, name##_ru, parameters, rounded<Result>(FE_UPWARD, [&] { return value; }))     \
    X(Result, name##_rd, parameters, rounded<Result>(FE_DOWNWARD, [&] { return value; }))

// A function of doubles, and its float version, which is the same one rounded.
#define WARPSHOP_REAL(X, name, parameters, value) \
    X(double, name, parameters(double), value)    \
    X(float, name##f, parameters(float), value)
#define WARPSHOP_X(T) (T x)
#define WARPSHOP_XY(T) (T x, T y)
#define WARPSHOP_XYZ(T) (T x, T y, T z)
#define WARPSHOP_XYZW(T) (T x, T y, T z, T w)

// An operation on each half, or each byte, of two words. `a` and `b` are those parts.
#define WARPSHOP_PACKED(X, name, sign, value)            \
    X(unsigned, name##2, (unsigned x, unsigned y),       \
      each_part<sign short>(x, y, WARPSHOP_PART(value))) \
    X(unsigned, name##4, (unsigned x, unsigned y), each_part<sign char>(x, y, WARPSHOP_PART(value)))
#define WARPSHOP_PART(value) [](auto a, auto b) { return value; }
#define WARPSHOP_PACKED_PAIR(X, name, value)   \
    WARPSHOP_PACKED(X, name##s, signed, value) \
    WARPSHOP_PACKED(X, name##u, unsigned, value)

#define WARPSHOP_EXTREMES(X, Result, A, B)             \
    X(Result, min, (A x, B y), std::min<Result>(x, y)) \
    X(Result, max, (A x, B y), std::max<Result>(x, y))

#define WARPSHOP_INTEGER_EXTREMES(X, T)                      \
    WARPSHOP_EXTREMES(X, T, T, T)                            \
    WARPSHOP_EXTREMES(X, unsigned T, unsigned T, unsigned T) \
    WARPSHOP_EXTREMES(X, unsigned T, T, unsigned T)          \
    WARPSHOP_EXTREMES(X, unsigned T, unsigned T, T)

// X(result type, name, parameters, value). One list declares them here and defines them in the
// runtime, where they are optimised and cost a program no time to compile.
#define WARPSHOP_INTRINSICS(X)                                                                     \
    WARPSHOP_INTEGER_EXTREMES(X, int)                                                              \
    WARPSHOP_INTEGER_EXTREMES(X, long)                                                             \
    WARPSHOP_INTEGER_EXTREMES(X, long long)                                                        \
    X(float, min, (float x, float y), fminf(x, y))                                                 \
    X(float, max, (float x, float y), fmaxf(x, y))                                                 \
    X(double, min, (double x, double y), fmin(x, y))                                               \
    X(double, max, (double x, double y), fmax(x, y))                                               \
    X(double, min, (float x, double y), fmin(x, y))                                                \
    X(double, max, (float x, double y), fmax(x, y))                                                \
    X(double, min, (double x, float y), fmin(x, y))                                                \
    X(double, max, (double x, float y), fmax(x, y))                                                \
    X(unsigned, umin, (unsigned x, unsigned y), min(x, y))                                         \
    X(unsigned, umax, (unsigned x, unsigned y), max(x, y))                                         \
    X(long long, llmin, (long long x, long long y), min(x, y))                                     \
    X(long long, llmax, (long long x, long long y), max(x, y))                                     \
    X(unsigned long long, ullmin, (unsigned long long x, unsigned long long y), min(x, y))         \
    X(unsigned long long, ullmax, (unsigned long long x, unsigned long long y), max(x, y))         \
    X(float, __expf, (float x), expf(x))                                                           \
    X(float, __exp10f, (float x), exp10f(x))                                                       \
    X(float, __logf, (float x), logf(x))                                                           \
    X(float, __log2f, (float x), log2f(x))                                                         \
    X(float, __log10f, (float x), log10f(x))                                                       \
    X(float, __sinf, (float x), sinf(x))                                                           \
    X(float, __cosf, (float x), cosf(x))                                                           \
    X(float, __tanf, (float x), tanf(x))                                                           \
    X(float, __tanhf, (float x), tanhf(x))                                                         \
    X(float, __powf, (float x, float y), powf(x, y))                                               \
    X(float, rsqrtf, (float x), 1 / sqrt(double(x)))                                               \
    X(double, rsqrt, (double x), 1 / sqrt(x))                                                      \
    X(float, rcbrtf, (float x), 1 / cbrt(double(x)))                                               \
    X(double, rcbrt, (double x), 1 / cbrt(x))                                                      \
    X(float, sinpif, (float x), sinpi(double(x)))                                                  \
    X(double, sinpi, (double x), x == rint(x) ? 0 : sinl(M_PIl * fmod(x, 2)))                      \
    X(float, cospif, (float x), cospi(double(x)))                                                  \
    X(double, cospi, (double x), sinpi(fmod(x, 2) + 0.5))                                          \
    X(void, sincospif, (float x, float *s, float *c), (*s = sinpif(x), *c = cospif(x)))            \
    X(void, sincospi, (double x, double *s, double *c), (*s = sinpi(x), *c = cospi(x)))            \
    X(float, normcdff, (float x), normcdf(double(x)))                                              \
    X(double, normcdf, (double x), erfc(-x *M_SQRT1_2) / 2)                                        \
    X(float, rsqrt, (float x), rsqrtf(x))                                                          \
    X(float, rcbrt, (float x), rcbrtf(x))                                                          \
    X(float, sinpi, (float x), sinpif(x))                                                          \
    X(float, cospi, (float x), cospif(x))                                                          \
    X(float, normcdf, (float x), normcdff(x))                                                      \
    X(float, exp10, (float x), exp10f(x))                                                          \
    X(void, sincos, (float x, float *s, float *c), sincosf(x, s, c))                               \
    X(void, sincospi, (float x, float *s, float *c), sincospif(x, s, c))                           \
    WARPSHOP_REAL(X, erfinv, WARPSHOP_X, inverse_erf(x))                                           \
    WARPSHOP_REAL(X, erfcinv, WARPSHOP_X, inverse_erfc(x))                                         \
    WARPSHOP_REAL(X, normcdfinv, WARPSHOP_X, -sqrtl(2) * inverse_erfc(2.0L * x))                   \
    WARPSHOP_REAL(X, rhypot, WARPSHOP_XY, 1 / hypotl(x, y))                                        \
    WARPSHOP_REAL(X, norm3d, WARPSHOP_XYZ, hypotl(hypotl(x, y), z))                                \
    WARPSHOP_REAL(X, rnorm3d, WARPSHOP_XYZ, 1 / hypotl(hypotl(x, y), z))                           \
    WARPSHOP_REAL(X, norm4d, WARPSHOP_XYZW, hypotl(hypotl(x, y), hypotl(z, w)))                    \
    WARPSHOP_REAL(X, rnorm4d, WARPSHOP_XYZW, 1 / hypotl(hypotl(x, y), hypotl(z, w)))               \
    X(float, erfinv, (float x), erfinvf(x))                                                        \
    X(float, erfcinv, (float x), erfcinvf(x))                                                      \
    X(float, normcdfinv, (float x), normcdfinvf(x))                                                \
    X(double, fdivide, (double x, double y), x / y)                                                \
    X(float, __saturatef, (float x), fminf(fmaxf(x, 0), 1))                                        \
    X(float, fdividef, (float x, float y), x / y)                                                  \
    X(float, __fdividef, (float x, float y), x / y)                                                \
    WARPSHOP_DIRECTED(X, float, __fadd, (float x, float y), x + y)                                 \
    WARPSHOP_DIRECTED(X, float, __fsub, (float x, float y), x - y)                                 \
    WARPSHOP_DIRECTED(X, float, __fmul, (float x, float y), (x * y))                               \
    WARPSHOP_DIRECTED(X, float, __fdiv, (float x, float y), x / y)                                 \
    WARPSHOP_DIRECTED(X, float, __fmaf, (float x, float y, float z), fmaf(x, y, z))                \
    WARPSHOP_DIRECTED(X, float, __frcp, (float x), 1 / x)                                          \
    WARPSHOP_DIRECTED(X, float, __fsqrt, (float x), sqrtf(x))                                      \
    X(float, __frsqrt_rn, (float x), rsqrtf(x))                                                    \
    WARPSHOP_DIRECTED(X, double, __dadd, (double x, double y), x + y)                              \
    WARPSHOP_DIRECTED(X, double, __dsub, (double x, double y), x - y)                              \
    WARPSHOP_DIRECTED(X, double, __dmul, (double x, double y), (x * y))                            \
    WARPSHOP_DIRECTED(X, double, __ddiv, (double x, double y), x / y)                              \
    WARPSHOP_DIRECTED(X, double, __fma, (double x, double y, double z), fma(x, y, z))              \
    WARPSHOP_DIRECTED(X, double, __drcp, (double x), 1 / x)                                        \
    WARPSHOP_DIRECTED(X, double, __dsqrt, (double x), sqrt(x))                                     \
    WARPSHOP_ROUNDINGS(X, int, __float2int, float)                                                 \
    WARPSHOP_ROUNDINGS(X, unsigned, __float2uint, float)                                           \
    WARPSHOP_ROUNDINGS(X, long long, __float2ll, float)                                            \
    WARPSHOP_ROUNDINGS(X, int, __double2int, double)                                               \
    WARPSHOP_ROUNDINGS(X, long long, __double2ll, double)                                          \
    WARPSHOP_DIRECTED(X, float, __int2float, (int x), x)                                           \
    WARPSHOP_DIRECTED(X, float, __uint2float, (unsigned x), x)                                     \
    WARPSHOP_DIRECTED(X, float, __ll2float, (long long x), x)                                      \
    WARPSHOP_DIRECTED(X, float, __double2float, (double x), x)                                     \
    WARPSHOP_ROUNDINGS(X, unsigned long long, __float2ull, float)                                  \
    WARPSHOP_ROUNDINGS(X, unsigned, __double2uint, double)                                         \
    WARPSHOP_ROUNDINGS(X, unsigned long long, __double2ull, double)                                \
    WARPSHOP_DIRECTED(X, float, __ull2float, (unsigned long long x), x)                            \
    WARPSHOP_DIRECTED(X, double, __ll2double, (long long x), x)                                    \
    WARPSHOP_DIRECTED(X, double, __ull2double, (unsigned long long x), x)                          \
    X(double, __uint2double_rn, (unsigned x), x)                                                   \
    X(int, __double2hiint, (double x), same_bits<long long>(x) >> 32)                              \
    X(int, __double2loint, (double x), same_bits<long long>(x))                                    \
    X(double, __hiloint2double, (int high, int low), same_bits<double>(join(high, low)))           \
    X(double, __int2double_rn, (int x), x)                                                         \
    X(int, __float_as_int, (float x), same_bits<int>(x))                                           \
    X(unsigned, __float_as_uint, (float x), same_bits<unsigned>(x))                                \
    X(float, __int_as_float, (int x), same_bits<float>(x))                                         \
    X(float, __uint_as_float, (unsigned x), same_bits<float>(x))                                   \
    X(long long, __double_as_longlong, (double x), same_bits<long long>(x))                        \
    X(double, __longlong_as_double, (long long x), same_bits<double>(x))                           \
    X(int, __popc, (unsigned x), __builtin_popcount(x))                                            \
    X(int, __popcll, (unsigned long long x), __builtin_popcountll(x))                              \
    X(int, __ffs, (int x), __builtin_ffs(x))                                                       \
    X(int, __ffsll, (long long x), __builtin_ffsll(x))                                             \
    X(int, __clz, (int x), x ? __builtin_clz(x) : 32)                                              \
    X(int, __clzll, (long long x), x ? __builtin_clzll(x) : 64)                                    \
    X(unsigned, __brev, (unsigned x), __brevll(x) >> 32)                                           \
    X(unsigned long long, __brevll, (unsigned long long x), reverse_bits(x))                       \
    X(unsigned, __byte_perm, (unsigned x, unsigned y, unsigned s), pick_bytes(join(y, x), s))      \
    X(unsigned, __funnelshift_l, (unsigned x, unsigned y, unsigned n), join(y, x) << n % 32 >> 32) \
    X(unsigned, __funnelshift_r, (unsigned x, unsigned y, unsigned n), join(y, x) >> n % 32)       \
    X(unsigned, __funnelshift_lc, (unsigned x, unsigned y, unsigned n),                            \
      join(y, x) << min(n, 32U) >> 32)                                                             \
    X(unsigned, __funnelshift_rc, (unsigned x, unsigned y, unsigned n), join(y, x) >> min(n, 32U)) \
    X(unsigned, __fns, (unsigned mask, unsigned base, int n), nth_set_bit(mask, base, n))          \
    X(int, __hadd, (int x, int y), (1LL * x + y) >> 1)                                             \
    X(int, __rhadd, (int x, int y), (1LL + x + y) >> 1)                                            \
    X(unsigned, __uhadd, (unsigned x, unsigned y), (1LL * x + y) >> 1)                             \
    X(unsigned, __urhadd, (unsigned x, unsigned y), (1LL + x + y) >> 1)                            \
    X(int, __dp4a, (int x, int y, int z), dot<signed char>(x, y) + z)                              \
    X(unsigned, __dp4a, (unsigned x, unsigned y, unsigned z), dot<unsigned char>(x, y) + z)        \
    X(int, __dp4a, (char4 x, char4 y, int z), __dp4a(same_bits<int>(x), same_bits<int>(y), z))     \
    X(unsigned, __dp4a, (uchar4 x, uchar4 y, unsigned z),                                          \
      __dp4a(same_bits<unsigned>(x), same_bits<unsigned>(y), z))                                   \
    WARPSHOP_PACKED(X, __vadd, unsigned, a + b)                                                    \
    WARPSHOP_PACKED(X, __vsub, unsigned, a - b)                                                    \
    WARPSHOP_PACKED(X, __vaddss, signed, saturate<decltype(a)>(a + b))                             \
    WARPSHOP_PACKED(X, __vaddus, unsigned, saturate<decltype(a)>(a + b))                           \
    WARPSHOP_PACKED(X, __vsubss, signed, saturate<decltype(a)>(a - b))                             \
    WARPSHOP_PACKED(X, __vsubus, unsigned, saturate<decltype(a)>(a - b))                           \
    WARPSHOP_PACKED(X, __vcmpeq, unsigned, -(a == b))                                              \
    WARPSHOP_PACKED(X, __vcmpne, unsigned, -(a != b))                                              \
    WARPSHOP_PACKED_PAIR(X, __vabsdiff, abs(a - b))                                                \
    WARPSHOP_PACKED_PAIR(X, __vmin, a < b ? a : b)                                                 \
    WARPSHOP_PACKED_PAIR(X, __vmax, a > b ? a : b)                                                 \
    X(int, __mul24, (int x, int y), 1LL * (int(1U * x << 8) >> 8) * (int(1U * y << 8) >> 8))       \
    X(unsigned, __umul24, (unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))               \
    X(int, __mulhi, (int x, int y), 1LL * x * y >> 32)                                             \
    X(unsigned, __umulhi, (unsigned x, unsigned y), 1ULL * x * y >> 32)                            \
    X(long long, __mul64hi, (long long x, long long y), __int128_t(x) * y >> 64)                   \
    X(unsigned long long, __umul64hi, (unsigned long long x, unsigned long long y),                \
      __uint128_t(x) * y >> 64)                                                                    \
    X(unsigned, __sad, (int x, int y, unsigned z), llabs(1LL * x - y) + z)                         \
    X(unsigned, __usad, (unsigned x, unsigned y, unsigned z), llabs(1LL * x - y) + z)

// glibc 2.41 and later declare some of these, with C linkage and noexcept.
extern "C" {
float rsqrtf(float) noexcept, sinpif(float) noexcept, cospif(float) noexcept;
double rsqrt(double) noexcept, sinpi(double) noexcept, cospi(double) noexcept;
}

#define WARPSHOP_DECLARE_INTRINSIC(Result, name, parameters, value) Result name parameters noexcept;
WARPSHOP_INTRINSICS(WARPSHOP_DECLARE_INTRINSIC)
#undef WARPSHOP_DECLARE_INTRINSIC

#define WARPSHOP_LOAD(name)                                       \
    template <class T> WARPSHOP_INLINE T name(const T *address) { \
        return *address;                                          \
    }
WARPSHOP_LOAD(__ldg)
WARPSHOP_LOAD(__ldca)
WARPSHOP_LOAD(__ldcg)
WARPSHOP_LOAD(__ldcs)
WARPSHOP_LOAD(__ldlu)
WARPSHOP_LOAD(__ldcv)
#undef WARPSHOP_LOAD

#define WARPSHOP_STORE(name)                                                                 \
    template <class T, class Value = T> WARPSHOP_INLINE void name(T *address, Value value) { \
        *address = value;                                                                    \
    }
WARPSHOP_STORE(__stwb)
WARPSHOP_STORE(__stcg)
WARPSHOP_STORE(__stcs)
WARPSHOP_STORE(__stwt)
#undef WARPSHOP_STORE
