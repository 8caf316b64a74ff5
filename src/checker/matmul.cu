// Exercise 10: c (m x n) = a (m x k) * b (k x n).
#include "checker.cuh"
#include "cublas.cuh"

void matmul(int m, int n, int k, const float *a, const float *b, float *c);

// Each of m, n and k is in turn the only multiple of 4, and the only one that is not, for kernels
// with a float4 path. Some sizes are whole tiles, for those with a path that has no guards.
static constexpr Size SIZES[] = {
    {CORE, 1, 1, 1},           {EDGE, 1, 1, 2},
    {EDGE, 1, 2, 1},           {EDGE, 2, 1, 1},
    {EDGE, 2, 2, 2},           {CORE, 2, 3, 5},
    {EDGE, 5, 3, 2},           {EDGE, 4, 4, 4},
    {EDGE, 3, 4, 8},           {EDGE, 8, 5, 4},
    {EDGE, 4, 8, 7},           {EDGE, 5, 7, 12},
    {EDGE, 1, 1, 129},         {EDGE, 1, 257, 1},
    {EDGE, 257, 1, 1},         {EDGE, 15, 17, 16},
    {EDGE, 16, 16, 16},        {CORE, 33, 31, 17},
    {EDGE, 32, 32, 32},        {EDGE, 65, 63, 8},
    {EDGE, 31, 33, 65},        {TELLING, 37, 70, 45},
    {EDGE, 64, 64, 31},        {CORE, 131, 67, 19},
    {CORE, 68, 132, 36},       {EDGE, 127, 129, 9},
    {EDGE, 128, 128, 9},       {CORE, 128, 128, 32},
    {LARGE, 2, 3, 263},        {LARGE, 2, 3, 1031},
    {LARGE, 263, 2, 3},        {LARGE, 1031, 2, 3},
    {LARGE, 2, 263, 3},        {LARGE, 2, 1031, 3},
    {LONG, 8209, 2, 3},        {LONG, 2, 8209, 3},
    {LONG, 2, 3, 8209},        {LONG, 70001, 2, 3},
    {LONG, 2, 70001, 3},       {LONG, 2, 3, 70001},
    {LARGE, 263, 259, 11},     {LARGE, 160, 192, 128},
    {TIMED, 256, 256, 256},    {LARGE, 1031, 1033, 3},
    {LARGE, 4099, 4093, 3},    {LARGE, 389, 397, 383},
    {TIMED, 512, 512, 512},    {LARGE, 772, 780, 764},
    {TIMED, 1024, 1024, 1024}, {LARGE, 1543, 1531, 1549},
    {TIMED, 2048, 2048, 2048}, {LARGE, 3001, 2999, 3011},
    {TIMED, 4096, 4096, 4096}, {EXTREME, 8400013, 2, 3},
    {EXTREME, 2, 8400013, 3},  {EXTREME, 46349, 46351, 3},
};

enum { A_BY_COLUMNS = 1, B_BY_COLUMNS, C_BY_COLUMNS, LAST_TERM_ONLY };
static constexpr const char *MISTAKES[] = {
    "a is read by columns: its element (row, i) is a[row * k + i]",
    "b is read by columns: its element (i, col) is b[i * n + col]",
    "c is written by columns: its element (row, col) is c[row * n + col]",
    "each element is only its last product: is = written for +=?",
};

static constexpr Rung LADDER[] = {
    {0.01, "1_naive", "give each element of c a thread"},
    {0.1, "2_coalesced", "let threadIdx.x run along a row of c, so that a warp's reads coalesce"},
    {0.16, "3_shared_tiles", "load tiles of a and b into shared memory, and use each many times"},
    {0.55, "4_register_tiles", "let each thread compute 8 x 8 elements in registers"},
    {0.81, "5_wide_loads", "load float4s, and keep the tile of a transposed"},
    {0.95, "6_double_buffer", "fetch the next tiles while these are multiplied"},
    {2.5, "7_tensor_cores", "trade precision for speed, with TF32 on the tensor cores"},
};

static const Exercise &exercise() {
    static constexpr Exercise MATMUL = {
        .name = "matmul",
        .size_format = "m = %d, n = %d, k = %d",
        .array_names = {"a", "b", "c"},
        .updates_output = false,
        .factors = 2,
        .rounding = 16,
        .sizes = SIZES,
        .most_model_work = 1e6,
        .profiled = {CORE, 128, 128, 32},
        .mistakes = MISTAKES,
        .advice = "c[row * n + col] is the sum of a[row * k + i] * b[i * n + col]. A tile that "
                  "hangs over an edge must be filled with zeros",
        .unit = "GFLOP/s",
        .amount_per_work = 2, // a multiplication and an addition
        .ladder = LADDER,
    };
    return MATMUL;
}

static Layout layout_of(Size size) {
    const size_t m = size.x, n = size.y, k = size.z;
    return {{{m, k}, {k, n}, {m, n}}, k};
}

__host__ __device__ static double term(const Call &call, size_t row, size_t col, size_t i,
                                       int mistake) {
    const float *a = call.arrays[FIRST_INPUT], *b = call.arrays[SECOND_INPUT];
    const size_t m = call.size.x, n = call.size.y, k = call.size.z, place = row * n + col;
    switch (mistake) {
    case A_BY_COLUMNS:
        return (double)a[i * m + row] * b[i * n + col];
    case B_BY_COLUMNS:
        return (double)a[row * k + i] * b[col * k + i];
    case C_BY_COLUMNS:
        return (double)a[place % m * k + i] * b[i * n + place / m];
    case LAST_TERM_ONLY:
        return i + 1 < k ? 0 : (double)a[row * k + i] * b[i * n + col];
    default:
        return (double)a[row * k + i] * b[i * n + col];
    }
}

static void call_student(const Call &call) {
    matmul(call.size.x, call.size.y, call.size.z, call.arrays[FIRST_INPUT],
           call.arrays[SECOND_INPUT], call.arrays[OUTPUT]);
}

// cuBLAS is column-major, so it sees every matrix transposed, and is asked for b * a.
static bool run_cublas(const Call &call) {
    const float one = 1, zero = 0;
    const int m = call.size.x, n = call.size.y, k = call.size.z;
    return cublas("cublasSgemm_v2", (int)CUBLAS_AS_IS, (int)CUBLAS_AS_IS, n, m, k, &one,
                  call.arrays[SECOND_INPUT], n, call.arrays[FIRST_INPUT], k, &zero,
                  call.arrays[OUTPUT], n);
}

static Baseline find_baseline() {
    return {"cuBLAS SGEMM in FP32", load_cublas() ? run_cublas : NULL};
}
