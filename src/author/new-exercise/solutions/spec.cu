// What the student's function is given, and must give back. See docs/specs.md in the kit.
#include "spec.cuh"

void NAME(int n, const float *x, float *y);

static void trial(Trial &t, int n) {
    auto x = t.input<float>("x", n, uniform(-10, 10));
    auto y = t.output<float>("y", n);
    t.call([=] { NAME(n, x, y); });
    t.moves(2.0 * n * sizeof(float)); // read x, write y

    auto reference = [=](double *wanted) {
        for (int i = 0; i < n; i++)
            wanted[i] = x[i] * x[i];
    };
    t.expect(y, reference, relative(1e-6));
    t.mistake(y, "that is 2 * x, not its square", [=](size_t i) { return 2 * x[i]; });
}

const Spec SPEC = {.trial = {trial, "n"}};
