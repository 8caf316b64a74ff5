// The instructions behind exercises 21 and 22, which CUDA C has no functions for. Each `asm` is a
// line of PTX, the GPU's assembly language, with %0, %1 and so on for the variables listed after
// it.
#pragma once

#include <assert.h>
#include <cuda_fp16.h>
#include <string.h>

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
#define SM_80_ASM(...) asm volatile(__VA_ARGS__)
#else
#define SM_80_ASM(...) assert(!"this kernel needs a build for sm_80 or later")
#endif

// PTX names a place in shared memory by a 32-bit offset.
__device__ inline unsigned shared_offset(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// Starts copying 8 halves from global to shared memory. Both must be aligned to 16 bytes. If the
// source is not `inside` its matrix, nothing is read, and zeros are written.
__device__ inline void start_copy(__half *to, const __half *from, bool inside) {
    SM_80_ASM("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_offset(to)), "l"(from),
              "r"(inside ? 16 : 0));
}

// This thread's copies since the last call become a group.
__device__ inline void commit_copies() {
    SM_80_ASM("cp.async.commit_group;" ::: "memory");
}

// Waits for all of this thread's groups but the newest PENDING.
template <int PENDING> __device__ inline void wait_for_copies() {
    SM_80_ASM("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

// A warp loads four squares of 8 x 8 halves from shared memory. Lane l points to row l % 8 of
// square l / 8. In parts[s] it gets columns l % 4 * 2 and the next, of row l / 4 of square s.
__device__ inline void load_squares(unsigned (&parts)[4], const __half *row) {
    SM_80_ASM("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
              : "=r"(parts[0]), "=r"(parts[1]), "=r"(parts[2]), "=r"(parts[3])
              : "r"(shared_offset(row))
              : "memory");
}

// The same, with each square transposed.
__device__ inline void load_squares_turned(unsigned (&parts)[4], const __half *row) {
    SM_80_ASM("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
              : "=r"(parts[0]), "=r"(parts[1]), "=r"(parts[2]), "=r"(parts[3])
              : "r"(shared_offset(row))
              : "memory");
}

// A warp works out c (16 x 8) += a (16 x 16) * b (16 x 8).
//   a  four squares: top left, bottom left, top right, bottom right
//   b  its top and its bottom square, each transposed
//   c  lane l has columns l % 4 * 2 and the next: c[0], c[1] in row l / 4, and c[2], c[3] 8 below
__device__ inline void multiply_squares(float (&c)[4], const unsigned (&a)[4], unsigned b_top,
                                        unsigned b_bottom) {
    SM_80_ASM("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
              "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
              : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
              : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_top), "r"(b_bottom));
}

// Two floats, rounded to halves, as one register of a square.
__device__ inline unsigned two_halves(float first, float second) {
    __half2 pair = __floats2half2_rn(first, second);
    unsigned bits;
    memcpy(&bits, (const void *)&pair, sizeof bits);
    return bits;
}
