// Exercise 07: y = a * x + y.
#include "checker.cuh"
#include "cublas.cuh"
#include "lengths.cuh"

void saxpy(int n, float a, const float *x, float *y);

enum { WITHOUT_Y = 1, WITHOUT_A, SCALES_Y, SCALES_BOTH, DONE_TWICE };
static constexpr const char *MISTAKES[] = {
    "that is a * x: the old y is not added",
    "that is x + y: a is not used",
    "that is a * y + x: x and y are the wrong way round",
    "that is a * (x + y)",
    "a * x was added twice: do two threads or two launches cover the same element?",
};

static constexpr Rung LADDER[] = {
    {1.01, "1_one_element", "give each element a thread, in blocks of 256"},
    {1.12, "3_wide_loads", "move four floats at a time, as a float4"},
};

static const Exercise &exercise() {
    static constexpr Exercise SAXPY = {
        .name = "saxpy",
        .size_format = "n = %d",
        .array_names = {"x", NULL, "y"},
        .updates_output = true,
        .factors = 1,
        .rounding = 8,
        .sizes = LENGTHS,
        .most_model_work = LONGEST_ON_MODEL,
        .profiled = {CORE, 16384},
        .mistakes = MISTAKES,
        .advice = "is the index blockIdx.x * blockDim.x + threadIdx.x, and is each element "
                  "updated exactly once?",
        .unit = "GB/s",
        .amount_per_work = 3 * sizeof(float), // read x, read y, write y
        .ladder = LADDER,
    };
    return SAXPY;
}

static Layout layout_of(Size size) {
    const Shape vector = {1, (size_t)size.x};
    return {{vector, {}, vector}, 1};
}

__host__ __device__ static double term(const Call &call, size_t, size_t i, size_t, int mistake) {
    const double a = call.scalar, x = call.arrays[FIRST_INPUT][i];
    const double y = value_before(call, OUTPUT, i);
    switch (mistake) {
    case WITHOUT_Y:
        return a * x;
    case WITHOUT_A:
        return x + y;
    case SCALES_Y:
        return a * y + x;
    case SCALES_BOTH:
        return a * (x + y);
    case DONE_TWICE:
        return 2 * a * x + y;
    default:
        return a * x + y;
    }
}

static void call_student(const Call &call) {
    saxpy(call.size.x, call.scalar, call.arrays[FIRST_INPUT], call.arrays[OUTPUT]);
}

static bool run_cublas(const Call &call) {
    return cublas("cublasSaxpy_v2", call.size.x, &call.scalar, call.arrays[FIRST_INPUT], 1,
                  call.arrays[OUTPUT], 1);
}

static Baseline find_baseline() {
    return {"cuBLAS saxpy", load_cublas() ? run_cublas : NULL};
}
