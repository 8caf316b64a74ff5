// Complex numbers, as pairs of floats or doubles.
#pragma once
#pragma GCC system_header
#define CU_COMPLEX_H_
#include <cuda_runtime.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// Division scales both numbers first, so that no square overflows.
#define WARPSHOP_COMPLEX(Complex, Real, f)                                \
    WARPSHOP_INLINE Complex make_##Complex(Real real, Real imaginary) {   \
        return {real, imaginary};                                         \
    }                                                                     \
    WARPSHOP_INLINE Real cuCreal##f(Complex a) {                          \
        return a.x;                                                       \
    }                                                                     \
    WARPSHOP_INLINE Real cuCimag##f(Complex a) {                          \
        return a.y;                                                       \
    }                                                                     \
    WARPSHOP_INLINE Real cuCabs##f(Complex a) {                           \
        return hypot##f(a.x, a.y);                                        \
    }                                                                     \
    WARPSHOP_INLINE Complex cuConj##f(Complex a) {                        \
        return {a.x, -a.y};                                               \
    }                                                                     \
    WARPSHOP_INLINE Complex cuCadd##f(Complex a, Complex b) {             \
        return {a.x + b.x, a.y + b.y};                                    \
    }                                                                     \
    WARPSHOP_INLINE Complex cuCsub##f(Complex a, Complex b) {             \
        return {a.x - b.x, a.y - b.y};                                    \
    }                                                                     \
    WARPSHOP_INLINE Complex cuCmul##f(Complex a, Complex b) {             \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};            \
    }                                                                     \
    WARPSHOP_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c) {  \
        return cuCadd##f(cuCmul##f(a, b), c);                             \
    }                                                                     \
    WARPSHOP_INLINE Complex cuCdiv##f(Complex a, Complex b) {             \
        const Real size = fabs##f(b.x) + fabs##f(b.y);                    \
        const Complex turn = {b.x / size, -b.y / size};                   \
        const Complex turned = cuCmul##f({a.x / size, a.y / size}, turn); \
        const Real square = turn.x * turn.x + turn.y * turn.y;            \
        return {turned.x / square, turned.y / square};                    \
    }
WARPSHOP_COMPLEX(cuFloatComplex, float, f)
WARPSHOP_COMPLEX(cuDoubleComplex, double, )
#undef WARPSHOP_COMPLEX

WARPSHOP_INLINE cuComplex make_cuComplex(float real, float imaginary) {
    return {real, imaginary};
}
WARPSHOP_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) {
    return {a.x, a.y};
}
WARPSHOP_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
    return {float(a.x), float(a.y)};
}
