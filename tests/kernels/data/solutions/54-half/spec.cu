// Half precision: y = x / 2.
#include <cuda_fp16.h>

#include "spec.cuh"

void halve(int n, const __half *x, __half *y);

static void trial(Trial &t, int n) {
    auto x = t.input<__half>("x", n, uniform(-100, 100));
    auto y = t.output<__half>("y", n);
    t.call([=] { halve(n, x, y); });
    auto wanted = [=] ANYWHERE(size_t i) { return x[i] / 2; };
    t.expect_each(y, wanted, relative(1e-3));
}

const Spec SPEC = {.trial = {trial, "n"}};
