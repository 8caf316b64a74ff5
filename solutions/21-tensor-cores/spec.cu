// c (m x n) = a (m x k) * b (k x n), in halves, with the sums in FP32.
#include <cuda_fp16.h>

#include "spec.cuh"

void hgemm(int m, int n, int k, const __half *a, const __half *b, __half *c);

#ifndef WARPSHOP_CPU_MODEL
// Term by term in double, the largest sizes would hold a job's GPU for half a minute.
enum { OWN = 4, SIDE = 16, TILE = OWN * SIDE };

__global__ void multiply_in_floats(int m, int n, int k, const __half *a, const __half *b,
                                   float *c) {
    const size_t across = (n - 1) / TILE + 1;
    const size_t top = blockIdx.x / across * TILE + threadIdx.y,
                 left = blockIdx.x % across * TILE + threadIdx.x;
    float totals[OWN * OWN] = {};
    for (size_t p = 0; p < k; p++)
        for (int e = 0; e < OWN * OWN; e++)
            totals[e] += __half2float(a[min(top + e / OWN * SIDE, m - 1UL) * k + p]) *
                         __half2float(b[p * n + min(left + e % OWN * SIDE, n - 1UL)]);
    for (int e = 0; e < OWN * OWN; e++)
        if (top + e / OWN * SIDE < m && left + e % OWN * SIDE < n)
            c[(top + e / OWN * SIDE) * n + left + e % OWN * SIDE] = totals[e];
}

static void expect_large(Trial &t, int m, int n, int k, const __half *a, const __half *b,
                         Array<__half> c, warpshop::Tolerance tolerance) {
    static float *d_wanted;
    warpshop::require(cudaFree(d_wanted));
    warpshop::require(cudaMalloc(&d_wanted, (size_t)m * n * sizeof(float)));
    float *wanted = d_wanted;
    multiply_in_floats<<<((m - 1) / TILE + 1) * ((n - 1) / TILE + 1), dim3(SIDE, SIDE)>>>(
        m, n, k, a, b, wanted);
    t.expect_each(
        c, [=] ANYWHERE(size_t i) { return wanted[i]; }, tolerance);
}
#endif

static void trial(Trial &t, int m, int n, int k) {
    auto a = t.input<__half>("a", m, k, uniform(-1, 1));
    auto b = t.input<__half>("b", k, n, uniform(-1, 1));
    auto c = t.output<__half>("c", m, n);
    t.call([=] { hgemm(m, n, k, a, b, c); });

    t.computes(2.0 * m * n * k);
    // cuBLAS is column-major, so it sees every matrix transposed, and is asked for b * a.
    t.baseline("cuBLAS in FP16 with FP32 sums", [=] {
        const int HALF = 2, SUMS_IN_FP32 = 68, ANY_ALGORITHM = -1;
        const float one = 1, zero = 0;
        return cublas("cublasGemmEx", CUBLAS_AS_IS, CUBLAS_AS_IS, n, m, k, &one, b, HALF, n, a,
                      HALF, k, &zero, c, HALF, n, SUMS_IN_FP32, ANY_ALGORITHM);
    });

    // One rounding to a half, and FP32's error for each term. A sum kept in a half is out by far
    // more.
    const auto tolerance = relative(0x1p-10) + absolute(k * 0x1p-20);
#ifndef WARPSHOP_CPU_MODEL
    if (k >= 2048 && (double)m * n >= 2048 * 2048)
        return expect_large(t, m, n, k, a, b, c, tolerance);
#endif
    auto term = [=] ANYWHERE(size_t i, size_t p) { return a[i / n * k + p] * b[p * n + i % n]; };
    t.expect_sum(c, k, term, tolerance);

    auto rounded = [](double value) { return (double)__half2float(__float2half((float)value)); };
    t.mistake(c,
              "each product and sum is rounded to a half: turn the inputs into floats, and keep "
              "the total in a float",
              [=](size_t i) {
                  double total = 0;
                  for (int p = 0; p < k; p++)
                      total = rounded(total + rounded(term(i, p)));
                  return total;
              });
    t.mistake(c, "a is read by columns: is its fragment col_major, or are its squares turned?",
              [=](size_t i, size_t p) { return a[p * m + i / n] * b[p * n + i % n]; });
    t.mistake(c, "b is read by columns: its element (i, col) is b[i * n + col]",
              [=](size_t i, size_t p) { return a[i / n * k + p] * b[i % n * k + p]; });
    t.mistake(c, "c is written by columns: its element (row, col) is c[row * n + col]",
              [=](size_t i, size_t p) { return term(i % m * n + i / m, p); });
}

const Spec SPEC = {
    .trial = {trial, "m", "n", "k"},
    .advice = "if it is nearly right, is some sum kept in a half? If not, is every fragment "
              "row_major, with the length of its tile's rows, and are tiles zero past the edges?",
    .timed = {8192, 8192, 8192},
    .ladder = {{0.006, "1_float_sums", "give each element a thread, and add up in a float"},
               {0.1, "2_wmma", "let each warp multiply squares of shared tiles, with WMMA"},
               {0.4, "3_async_copies", "copy the next tiles meanwhile, 16 bytes at a time"},
               {0.49, "5_swizzle", "use ldmatrix and mma, on swizzled tiles in three stages"},
               {0.56, "6_read_ahead", "read each step's squares a step ahead"},
               {0.98, "7_hopper", "on Hopper alone, use wgmma and the tensor copy engine"}},
    .rows = {{"hgemm_hopper", "7_hopper"}},
};
