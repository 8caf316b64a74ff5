// Half precision: 5 bits of exponent and 10 of fraction.
#pragma once
#pragma GCC system_header
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define WARPSHOP_FORMAT warpshop_cpu::Format::f16
#define WARPSHOP_TYPE(suffix) __half##suffix
#define WARPSHOP_NAME(prefix, suffix) prefix##half##suffix
#include "../sixteen_bits.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

WARPSHOP_FUNCTION(half2, __half2half2, (half x), {x, x})

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
