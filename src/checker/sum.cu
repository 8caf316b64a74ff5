// Exercise 09: *result = the sum of x.
#include "checker.cuh"
#include "cublas.cuh"
#include "lengths.cuh"

void sum(int n, const float *x, float *result);

enum { WITHOUT_FIRST = 1, DONE_TWICE, ABSOLUTE };
static constexpr const char *MISTAKES[] = {
    "x[0] is left out of the sum: indices start at 0",
    "every element is added twice",
    "that is the sum of the elements' sizes: x can be negative",
};

static constexpr Rung LADDER[] = {
    {0.0007, "1_atomics", "give each element a thread, and add with atomicAdd"},
    {0.17, "2_tree", "add up each block in shared memory, with one atomicAdd a block"},
    {0.38, "3_shuffles", "add within a warp by __shfl_down_sync, which needs no barrier"},
    {1.02, "4_wide_loads", "let each thread add many float4s before any thread shares its sum"},
};

static const Exercise &exercise() {
    static constexpr Exercise SUM = {
        .name = "sum",
        .size_format = "n = %d",
        .array_names = {"x", NULL, "result"},
        .updates_output = false,
        .factors = 1,
        .rounding = 16,
        .sizes = LENGTHS,
        .most_model_work = LONGEST_ON_MODEL,
        .profiled = {CORE, 16384},
        .mistakes = MISTAKES,
        .advice = "is every element added exactly once? Threads past the end must add 0, a tree "
                  "that halves needs a power of two, and blocks must combine with atomicAdd or a "
                  "second launch",
        .unit = "GB/s",
        .amount_per_work = sizeof(float),
        .ladder = LADDER,
    };
    return SUM;
}

static Layout layout_of(Size size) {
    return {{{1, (size_t)size.x}, {}, {1, 1}}, (size_t)size.x};
}

__host__ __device__ static double term(const Call &call, size_t, size_t, size_t i, int mistake) {
    const double x = call.arrays[FIRST_INPUT][i];
    switch (mistake) {
    case WITHOUT_FIRST:
        return i == 0 ? 0 : x;
    case DONE_TWICE:
        return 2 * x;
    case ABSOLUTE:
        return fabs(x);
    default:
        return x;
    }
}

static void call_student(const Call &call) {
    sum(call.size.x, call.arrays[FIRST_INPUT], call.arrays[OUTPUT]);
}

static bool (*cub_sum)(int n, const float *x, float *result);

static bool run_cub(const Call &call) {
    return cub_sum(call.size.x, call.arrays[FIRST_INPUT], call.arrays[OUTPUT]);
}

static bool run_cublas(const Call &call) {
    enum { RESULT_ON_DEVICE = 1 };
    return cublas("cublasSetPointerMode_v2", (int)RESULT_ON_DEVICE) &&
           cublas("cublasSasum_v2", call.size.x, call.arrays[FIRST_INPUT], 1, call.arrays[OUTPUT]);
}

// CUB takes too long to compile for a job to do it, so it comes ready built (see cub_sum.cu).
// A kit that was built without nvcc lacks it; cuBLAS's sum of sizes reads the same memory.
static Baseline find_baseline() {
    void *library = dlopen("$ORIGIN/build/cub_sum.so", RTLD_LAZY);
    cub_sum = library ? (decltype(cub_sum))dlsym(library, "cub_sum") : NULL;
    if (cub_sum && cub_sum(0, NULL, NULL))
        return {"CUB DeviceReduce", run_cub};
    return {"cuBLAS asum", load_cublas() ? run_cublas : NULL};
}
