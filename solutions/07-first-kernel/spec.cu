// y = a * x + y.
#include "spec.cuh"

void saxpy(int n, float a, const float *x, float *y);

static void trial(Trial &t, int n) {
    const float a = t.factor();
    auto x = t.input<float>("x", n, addends(1));
    auto y = t.updated<float>("y", n, addends(1));
    t.call([=] { saxpy(n, a, x, y); });

    t.moves(3.0 * n * sizeof(float)); // read x, read y, write y
    t.baseline("cuBLAS saxpy", [=] { return cublas("cublasSaxpy_v2", n, &a, x, 1, y, 1); });

    auto wanted = [=] ANYWHERE(size_t i) { return a * x[i] + y[i]; };
    t.expect_each(y, wanted, rounding(8));

    t.mistake(y, "that is a * x: the old y is not added", [=](size_t i) { return a * x[i]; });
    t.mistake(y, "that is x + y: a is not used", [=](size_t i) { return x[i] + y[i]; });
    t.mistake(y, "that is a * y + x: x and y are the wrong way round",
              [=](size_t i) { return a * y[i] + x[i]; });
    t.mistake(y, "that is a * (x + y)", [=](size_t i) { return a * (x[i] + y[i]); });
    t.mistake(y, "a * x was added twice: do two threads or two launches cover the same element?",
              [=](size_t i) { return 2 * a * x[i] + y[i]; });
}

const Spec SPEC = {
    .trial = {trial, "n"},
    .advice = "is the index blockIdx.x * blockDim.x + threadIdx.x, and is each element updated "
              "exactly once?",
    .ladder = {{1.01, "1_one_element", "give each element a thread, in blocks of 256"},
               {1.12, "3_wide_loads", "move four floats at a time, as a float4"}},
};
