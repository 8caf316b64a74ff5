// c (m x n) = a (m x k) * b (k x n).
#include "spec.cuh"

void matmul(int m, int n, int k, const float *a, const float *b, float *c);

static void trial(Trial &t, int m, int n, int k) {
    auto a = t.input<float>("a", m, k, addends(k, 2));
    auto b = t.input<float>("b", k, n, addends(k, 2));
    auto c = t.output<float>("c", m, n);
    t.call([=] { matmul(m, n, k, a, b, c); });

    t.computes(2.0 * m * n * k); // a multiplication and an addition for each term
    const bool tf32 = t.is_row("matmul_tf32_against_tf32");
    // cuBLAS is column-major, so it sees every matrix transposed, and is asked for b * a.
    t.baseline(tf32 ? "cuBLAS SGEMM in TF32" : "cuBLAS SGEMM in FP32", [=] {
        const int DEFAULT_MATH = 0, TF32_MATH = 3;
        const float one = 1, zero = 0;
        return cublas("cublasSetMathMode", tf32 ? TF32_MATH : DEFAULT_MATH) &&
               cublas("cublasSgemm_v2", CUBLAS_AS_IS, CUBLAS_AS_IS, n, m, k, &one, b, n, a, k,
                      &zero, c, n);
    });

    // Element i of c is in row i / n and column i % n.
    auto term = [=] ANYWHERE(size_t i, size_t p) { return a[i / n * k + p] * b[p * n + i % n]; };
    t.expect_sum(c, k, term, rounding(16));

    t.mistake(c, "a is read by columns: its element (row, i) is a[row * k + i]",
              [=](size_t i, size_t p) { return a[p * m + i / n] * b[p * n + i % n]; });
    t.mistake(c, "b is read by columns: its element (i, col) is b[i * n + col]",
              [=](size_t i, size_t p) { return a[i / n * k + p] * b[i % n * k + p]; });
    t.mistake(c, "c is written by columns: its element (row, col) is c[row * n + col]",
              [=](size_t i, size_t p) { return term(i % m * n + i / m, p); });
    t.mistake(c, "each element is only its last product: is = written for +=?",
              [=](size_t i) { return term(i, k - 1); });
}

const Spec SPEC = {
    .trial = {trial, "m", "n", "k"},
    .advice = "c[row * n + col] is the sum of a[row * k + i] * b[i * n + col]. A tile that hangs "
              "over an edge must be filled with zeros",
    .ladder = {{0.01, "1_naive", "give each element of c a thread"},
               {0.1, "2_coalesced",
                "let threadIdx.x run along a row of c, so that a warp's reads coalesce"},
               {0.16, "3_shared_tiles",
                "load tiles of a and b into shared memory, and use each many times"},
               {0.55, "4_register_tiles", "let each thread compute 8 x 8 elements in registers"},
               {0.76, "5_wide_loads", "load float4s, and keep the tile of a transposed"},
               {0.83, "6_double_buffer", "fetch the next tiles while these are multiplied"},
               {0.9, "7_edges_first", "deal with the edges before the loop, and not in it"},
               {1.02, "8_read_ahead", "read each step's values a step ahead, for 16 x 8 a thread"},
               {2.5, "10_tensor_cores",
                "trade precision for speed, with TF32 on the tensor cores"}},
    .rows = {{"matmul_odd", "matmul", {4093, 4099, 4091}},
             {"matmul_tf32", "10_tensor_cores"},
             {"matmul_tf32_against_tf32", "10_tensor_cores"},
             {"matmul_shapes", "matmul", {256, 256, 256}},
             {"matmul_shapes", "matmul", {512, 512, 512}},
             {"matmul_shapes", "matmul", {1024, 1024, 1024}},
             {"matmul_shapes", "matmul", {1536, 1536, 1536}},
             {"matmul_shapes", "matmul", {2048, 2048, 2048}},
             {"matmul_shapes", "matmul", {4096, 4096, 4096}},
             {"matmul_shapes", "matmul", {64, 4096, 4096}},
             {"matmul_shapes", "matmul", {4096, 64, 4096}},
             {"matmul_shapes", "matmul", {4096, 4096, 64}},
             {"matmul_shapes", "matmul", {16, 4096, 4096}},
             {"matmul_shapes", "matmul", {65536, 128, 128}},
             {"matmul_shapes", "matmul", {128, 128, 65536}},
             {"matmul_shapes", "matmul", {64, 64, 262144}},
             {"matmul_shapes", "matmul", {333, 777, 555}},
             {"matmul_shapes", "matmul", {1023, 1025, 1027}},
             {"matmul_shapes", "matmul", {100, 100, 100001}}},
};
