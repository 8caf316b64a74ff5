// half and bfloat16, bit for bit. Each line is one function: its results for a few chosen inputs,
// then a hash of those for all 65536 numbers, so that a difference from a GPU names its function.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

#include "../support.cuh"

const int NUMBERS = 65536;

template <class T> __host__ __device__ T from_bits(unsigned short bits) {
    T number;
    memcpy((void *)&number, &bits, 2);
    return number;
}

// A NaN's other bits depend on the card.
__device__ unsigned bits_of(half x) {
    return __hisnan(x) ? 0x7fff : __half_as_ushort(x);
}
__device__ unsigned bits_of(nv_bfloat16 x) {
    return __hisnan(x) ? 0x7fff : __bfloat16_as_ushort(x);
}
__device__ unsigned bits_of(float x) {
    return x != x ? 0x7fffffff : __float_as_uint(x);
}
__device__ unsigned bits_of(half2 x) {
    return bits_of(x.x) | bits_of(x.y) << 16;
}
__device__ unsigned bits_of(nv_bfloat162 x) {
    return bits_of(x.x) | bits_of(x.y) << 16;
}
template <class Integer> __device__ unsigned bits_of(Integer x) {
    return unsigned(x);
}

struct Case {
    const char *text;
    void (*kernel)(unsigned *results);
};
std::vector<Case> cases;

void print(Case one) {
    static unsigned results[NUMBERS], *device = unwritten<unsigned>(NUMBERS);
    one.kernel<<<NUMBERS / 256, 256>>>(device);
    cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (const unsigned result : results)
        hash = (hash ^ result ^ hash >> 15) * 16777619;
    printf("%s:", one.text);
    for (const int i : {0x0001, 0x3555, 0x3e01, 0x7bff, 0xc2f7})
        printf(" %x", results[i]);
    printf(" (%08x)\n", hash);
}

// x takes every value. y and z are scattered, as are the int n and the float f, which is often a tie.
#define DEFINE(number, T, ...) \
    __global__ void kernel##number(unsigned *results) { \
        const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, mixed = i * 2654435761U; \
        [[maybe_unused]] const T x = from_bits<T>(i), y = from_bits<T>(mixed >> 16), \
                                 z = from_bits<T>(mixed >> 7); \
        [[maybe_unused]] const int n = int(mixed) >> i % 32; \
        [[maybe_unused]] const float f = __uint_as_float(mixed << i % 16); \
        results[i] = bits_of(__VA_ARGS__); \
    } \
    const Case case##number = cases.emplace_back(Case{#T " " #__VA_ARGS__, kernel##number});
#define NUMBERED(...) DEFINE(__VA_ARGS__)
#define CASE(...) NUMBERED(__COUNTER__, __VA_ARGS__)
#define BOTH(...) CASE(half, __VA_ARGS__) CASE(nv_bfloat16, __VA_ARGS__)

template <class T, class Pair> __global__ void together(T *total, Pair *totals, float *out) {
    T sum = T(float(threadIdx.x % 4));
    for (int step = 16; step; step /= 2)
        sum += __shfl_xor_sync(~0U, sum, step);
    const Pair below = __shfl_up_sync(~0U, Pair(T(float(threadIdx.x)), sum), 1);
    out[threadIdx.x] = float(below.x) + float(below.y) / 64;
    atomicAdd(total + 1, T(0.5f));
    atomicAdd(totals, Pair(T(1.0f), T(-2.0f)));
}

template <class T, class Pair> void shuffles_and_atomics() {
    T *total = zeros<T>(4);
    float *out = unwritten<float>(32);
    together<<<1, 32>>>(total, (Pair *)total + 1, out);
    show("shuffled", out, 32);
    show("added", total, 4);
}

// clang-format off
CASE(half, __half2float(x))
CASE(half, __float2half(f))
CASE(half, __float2half_rz(f))
CASE(half, __float2half_ru(f))
CASE(half, __float2half_rd(f))
CASE(half, __double2half(f * (1 + 0x1p-40)))
CASE(half, __int2half_rn(n))
CASE(half, __int2half_rd(n))
CASE(half, __half2int_rn(x))
CASE(half, __half2uint_ru(x))
CASE(half, __half2short_rz(x))
CASE(half, __hfma2(make_half2(x, y), __half2half2(z), __floats2half2_rn(f, 1)))
CASE(half, __hlt2(make_half2(x, y), __lowhigh2highlow(make_half2(x, z))))
CASE(nv_bfloat16, __bfloat162float(x))
CASE(nv_bfloat16, __float2bfloat16(f))
CASE(nv_bfloat16, __float2bfloat16_rz(f))
CASE(nv_bfloat16, __float2bfloat16_ru(f))
CASE(nv_bfloat16, __ll2bfloat16_rn(n * 0x10000001LL))
CASE(nv_bfloat16, __bfloat162int_rd(x))
CASE(nv_bfloat16, make_bfloat162(x, y) * __bfloat162bfloat162(z))
BOTH(x + y)
BOTH(x - y)
BOTH(x * y)
BOTH(x / y)
BOTH(__hfma(x, y, z))
BOTH(__hfma_relu(x, y, z))
BOTH(__hadd_sat(x, y))
BOTH(__hmax(-x, __habs(y)))
BOTH(__hmin_nan(x, y))
BOTH((x < y) + 2 * (x != y) + 4 * __hne(x, y) + 8 * __hgeu(x, y) + 16 * __hisinf(x))
BOTH(hrint(x))
BOTH(hfloor(x))
CASE(half, hsqrt(x))
CASE(half, hexp(x))
CASE(half, hlog(x))
// clang-format on

int main() {
    for (const Case one : cases)
        print(one);
    shuffles_and_atomics<half, half2>();
    shuffles_and_atomics<nv_bfloat16, nv_bfloat162>();
    printf("on the host: %g %g\n", float(half(2049.0f) + half(1)), float(nv_bfloat16(3.14159)));
}
