// *result = the sum of x.
#include "spec.cuh"

void sum(int n, const float *x, float *result);

static void trial(Trial &t, int n) {
    auto x = t.input<float>("x", n, addends(n));
    auto result = t.output<float>("result", 1);
    t.call([=] { sum(n, x, result); });

    t.moves(1.0 * n * sizeof(float));
    t.baseline("CUB DeviceReduce", [=] { return prebuilt(n, x, result); });

    auto term = [=] ANYWHERE(size_t, size_t i) { return x[i]; };
    t.expect_sum(result, n, term, rounding(16));

    t.mistake(result, "x[0] is left out of the sum: indices start at 0",
              [=](size_t, size_t i) { return i == 0 ? 0 : x[i]; });
    t.mistake(result, "every element is added twice", [=](size_t, size_t i) { return 2 * x[i]; });
    t.mistake(result, "that is the sum of the elements' sizes: x can be negative",
              [=](size_t, size_t i) { return fabs(x[i]); });
}

const Spec SPEC = {
    .trial = {trial, "n"},
    .advice = "is every element added exactly once? Threads past the end must add 0, a tree that "
              "halves needs a power of two, and blocks must combine with atomicAdd or a second "
              "launch",
    .ladder = {{0.0007, "1_atomics", "give each element a thread, and add with atomicAdd"},
               {0.17, "2_tree", "add up each block in shared memory, with one atomicAdd a block"},
               {0.38, "3_shuffles",
                "add within a warp by __shfl_down_sync, which needs no barrier"},
               {1.02, "4_wide_loads",
                "let each thread add many float4s before any thread shares its sum"}},
};
