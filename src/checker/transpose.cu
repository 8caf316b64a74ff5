// Exercise 08: out (cols x rows) is the transpose of in (rows x cols).
#include "checker.cuh"
#include "cublas.cuh"

void transpose(int rows, int cols, const float *in, float *out);

// Multiples of 4 that fill no tile are for kernels with a float4 path.
static constexpr Size SIZES[] = {
    {CORE, 1, 1},          {EDGE, 1, 2},
    {EDGE, 2, 1},          {EDGE, 2, 2},
    {CORE, 2, 3},          {EDGE, 3, 2},
    {EDGE, 4, 4},          {EDGE, 4, 7},
    {EDGE, 7, 4},          {EDGE, 1, 33},
    {EDGE, 33, 1},         {EDGE, 12, 8},
    {EDGE, 15, 17},        {EDGE, 16, 16},
    {EDGE, 1, 257},        {EDGE, 257, 1},
    {CORE, 33, 31},        {EDGE, 31, 33},
    {EDGE, 32, 32},        {EDGE, 33, 33},
    {EDGE, 32, 64},        {EDGE, 64, 32},
    {TELLING, 37, 70},     {EDGE, 1031, 3},
    {EDGE, 3, 1031},       {EDGE, 63, 65},
    {EDGE, 65, 63},        {CORE, 64, 64},
    {CORE, 131, 67},       {CORE, 68, 132},
    {EDGE, 127, 129},      {EDGE, 128, 192},
    {LONG, 8209, 2},       {LONG, 2, 8209},
    {LARGE, 263, 259},     {LONG, 70001, 2},
    {LONG, 2, 70001},      {LARGE, 523, 541},
    {TIMED, 1024, 1024},   {LARGE, 2053, 2039},
    {TIMED, 4096, 4096},   {LARGE, 8191, 8209},
    {TIMED, 16384, 16384}, {EXTREME, 4200013, 2},
    {EXTREME, 2, 4200013}, {EXTREME, 46349, 46351},
};

enum { COPIES = 1, SWAPS_SIZES };
static constexpr const char *MISTAKES[] = {
    "out is a plain copy of in: element (row, col) must go to (col, row)",
    "that would be right if in were cols x rows: a row of in has cols elements, and a row of out "
    "has rows",
};

static constexpr Rung LADDER[] = {
    {0.16, "1_naive", "give each element a thread"},
    {0.33, "2_shared_tile", "turn a tile round in shared memory, so that the writes coalesce too"},
    {0.51, "3_padded", "pad the tile's rows by one float, to end the bank conflicts"},
    {0.97, "4_more_per_thread", "let each thread move several elements of a larger tile"},
    {1.04, "5_wide_loads", "move four floats at a time, where rows and cols allow it"},
};

static const Exercise &exercise() {
    static constexpr Exercise TRANSPOSE = {
        .name = "transpose",
        .size_format = "rows = %d, cols = %d",
        .array_names = {"in", NULL, "out"},
        .updates_output = false,
        .factors = 1,
        .rounding = 0,
        .sizes = SIZES,
        .most_model_work = 523 * 541,
        .profiled = {CORE, 128, 128},
        .mistakes = MISTAKES,
        .advice = "in[row * cols + col] goes to out[col * rows + row]. With a tile, both the "
                  "block's place and the thread's place within it are swapped",
        .unit = "GB/s",
        .amount_per_work = 2 * sizeof(float), // read in, write out
        .ladder = LADDER,
    };
    return TRANSPOSE;
}

static Layout layout_of(Size size) {
    const size_t rows = size.x, cols = size.y;
    return {{{rows, cols}, {}, {cols, rows}}, 1};
}

__host__ __device__ static double term(const Call &call, size_t row, size_t col, size_t,
                                       int mistake) {
    const float *in = call.arrays[FIRST_INPUT];
    const size_t rows = call.size.x, cols = call.size.y, place = row * rows + col;
    switch (mistake) {
    case COPIES:
        return in[place];
    case SWAPS_SIZES:
        return in[place % cols * rows + place / cols];
    default:
        return in[col * cols + row];
    }
}

static void call_student(const Call &call) {
    transpose(call.size.x, call.size.y, call.arrays[FIRST_INPUT], call.arrays[OUTPUT]);
}

// cuBLAS is column-major, so it sees `in` as cols x rows, and `out` as rows x cols.
static bool run_cublas(const Call &call) {
    const float one = 1, zero = 0;
    const int rows = call.size.x, cols = call.size.y;
    float *out = call.arrays[OUTPUT];
    return cublas("cublasSgeam", (int)CUBLAS_TRANSPOSED, (int)CUBLAS_AS_IS, rows, cols, &one,
                  call.arrays[FIRST_INPUT], cols, &zero, out, rows, out, rows);
}

static Baseline find_baseline() {
    return {"cuBLAS geam", load_cublas() ? run_cublas : NULL};
}
