// bfloat16: a float's 8 bits of exponent, and 7 of fraction.
#pragma once
#pragma GCC system_header
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define WARPSHOP_FORMAT warpshop_cpu::Format::bf16
#define WARPSHOP_TYPE(suffix) __nv_bfloat16##suffix
#define WARPSHOP_NAME(prefix, suffix) prefix##bfloat16##suffix
#include "../sixteen_bits.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

WARPSHOP_FUNCTION(nv_bfloat162, __bfloat162bfloat162, (nv_bfloat16 x), {x, x})

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
