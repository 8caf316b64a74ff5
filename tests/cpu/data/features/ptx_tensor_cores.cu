// mma.sync and ldmatrix. Registers go in and out as they are, so the output shows their layout.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support.cuh"

// Small whole numbers, so that every sum is exact.
__device__ float scattered(unsigned seed) {
    return float(((threadIdx.x * 16 + seed) * 2654435761U >> 20) % 9) - 4;
}

template <class T> __device__ unsigned word(unsigned seed) {
    T numbers[4 / sizeof(T)];
    for (T &number : numbers)
        number = T(scattered(seed++));
    unsigned bits;
    memcpy(&bits, numbers, 4);
    return bits;
}

#define INTO_FLOATS(kernel, T, name, a_and_b)                                                    \
    __global__ void kernel(float *out) {                                                         \
        float *d = out + 4 * threadIdx.x;                                                        \
        asm("mma.sync.aligned." name " {%0, %1, %2, %3}, " a_and_b ", {%10, %11, %11, %10};"     \
            : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])                                     \
            : "r"(word<T>(0)), "r"(word<T>(2)), "r"(word<T>(4)), "r"(word<T>(6)),                \
              "r"(word<T>(8)), "r"(word<T>(10)), "f"(scattered(12)), "f"(scattered(13)));        \
    }
INTO_FLOATS(tf32_k4, float, "m16n8k4.row.col.f32.tf32.tf32.f32", "{%4, %5}, {%8}")
INTO_FLOATS(tf32_k8, float, "m16n8k8.row.col.f32.tf32.tf32.f32", "{%4, %5, %6, %7}, {%8, %9}")
INTO_FLOATS(f16_k8, half, "m16n8k8.row.col.f32.f16.f16.f32", "{%4, %5}, {%8}")
INTO_FLOATS(f16_k16, half, "m16n8k16.row.col.f32.f16.f16.f32", "{%4, %5, %6, %7}, {%8, %9}")
INTO_FLOATS(bf16_k8, nv_bfloat16, "m16n8k8.row.col.f32.bf16.bf16.f32", "{%4, %5}, {%8}")
INTO_FLOATS(bf16_k16, nv_bfloat16, "m16n8k16.row.col.f32.bf16.bf16.f32",
            "{%4, %5, %6, %7}, {%8, %9}")

__global__ void into_halves(half *out) {
    unsigned sum[] = {word<half>(12), word<half>(14)};
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 "
        "{%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
        : "+r"(sum[0]), "+r"(sum[1])
        : "r"(word<half>(0)), "r"(word<half>(2)), "r"(word<half>(4)), "r"(word<half>(6)),
          "r"(word<half>(8)), "r"(word<half>(10)));
    memcpy((void *)(out + 4 * threadIdx.x), sum, sizeof sum);
}

// The tile counts up from 0, and lane i names its row 31 - i.
#define LOAD(kernel, name, registers)                                                   \
    __global__ void kernel(unsigned short *out) {                                       \
        __shared__ __align__(16) unsigned short tile[32][8];                            \
        for (int i = 0; i < 8; i++)                                                     \
            tile[threadIdx.x][i] = 8 * threadIdx.x + i;                                 \
        __syncwarp();                                                                   \
        unsigned pairs[4] = {};                                                         \
        asm volatile("ldmatrix.sync.aligned." name ".shared.b16 " registers ", [%4];"   \
                     : "+r"(pairs[0]), "+r"(pairs[1]), "+r"(pairs[2]), "+r"(pairs[3])   \
                     : "r"(unsigned(__cvta_generic_to_shared(tile[31 - threadIdx.x])))  \
                     : "memory");                                                       \
        memcpy(out + 8 * threadIdx.x, pairs, sizeof pairs);                             \
    }
LOAD(x1, "m8n8.x1", "{%0}")
LOAD(x2, "m8n8.x2", "{%0, %1}")
LOAD(x4, "x4.m8n8", "{%0, %1, %2, %3}")
LOAD(x1_trans, "m8n8.x1.trans", "{%0}")
LOAD(x2_trans, "x2.trans.m8n8", "{%0, %1}")
LOAD(x4_trans, "m8n8.x4.trans", "{%0, %1, %2, %3}")

// A 16 x 16 by 16 x 8 product as a fast kernel makes it, beside the same by plain loops.
__global__ void whole_product(const half *a, const half *b, float *errors) {
    __shared__ __align__(16) half tile_a[16][16], tile_b[16][8];
    const int lane = threadIdx.x;
    const unsigned row_a = __cvta_generic_to_shared(&tile_a[lane % 16][lane / 16 * 8]);
    const unsigned row_b = __cvta_generic_to_shared(tile_b[lane % 16]);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(row_a),
                 "l"(a + lane % 16 * 16 + lane / 16 * 8));
    if (lane < 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(row_b), "l"(b + lane * 8));
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    float c[4] = {};
    asm volatile("{ .reg .b32 a<4>, b<2>;"
                 "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {a0, a1, a2, a3}, [%4];"
                 "ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {b0, b1}, [%5];"
                 "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
                 "{%0, %1, %2, %3}, {a0, a1, a2, a3}, {b0, b1}, {%0, %1, %2, %3}; }"
                 : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                 : "r"(row_a), "r"(row_b));
    for (int i = 0; i < 4; i++) {
        const int row = lane / 4 + i / 2 * 8, column = lane % 4 * 2 + i % 2;
        for (int k = 0; k < 16; k++)
            c[i] -= float(a[row * 16 + k]) * float(b[k * 8 + column]);
        errors[4 * lane + i] = fabsf(c[i]);
    }
}

template <class T> void run(const char *name, void (*kernel)(T *), int each) {
    T *out = unwritten<T>(32 * each);
    kernel<<<1, 32>>>(out);
    show(name, out, 32 * each);
}

#define RUN(kernel, each) run(#kernel, kernel, each)

int main() {
    RUN(tf32_k4, 4);
    RUN(tf32_k8, 4);
    RUN(f16_k8, 4);
    RUN(f16_k16, 4);
    RUN(bf16_k8, 4);
    RUN(bf16_k16, 4);
    RUN(into_halves, 4);
    RUN(x1, 8);
    RUN(x2, 8);
    RUN(x4, 8);
    RUN(x1_trans, 8);
    RUN(x2_trans, 8);
    RUN(x4_trans, 8);
    float *errors = unwritten<float>(128);
    whole_product<<<1, 32>>>(counting<half>(256), counting<half>(128), errors);
    show("errors of a whole product", errors, 128);
}
