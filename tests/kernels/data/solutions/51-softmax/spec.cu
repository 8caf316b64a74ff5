#include "spec.cuh"

void softmax(int rows, int cols, const float *x, float *y);

static void trial(Trial &t, int rows, int cols) {
    auto x = t.input<float>("x", rows, cols, uniform(-300, 300));
    auto y = t.output<float>("y", rows, cols);
    t.call([=] { softmax(rows, cols, x, y); });
    t.moves(2.0 * rows * cols * sizeof(float));

    auto reference = [=](double *wanted) {
        for (size_t start = 0; start < (size_t)rows * cols; start += cols) {
            double total = 0;
            for (int col = 0; col < cols; col++)
                total += wanted[start + col] = exp(x[start + col]);
            for (int col = 0; col < cols; col++)
                wanted[start + col] /= total;
        }
    };
    t.expect(y, reference, relative(1e-4));
}

const Spec SPEC = {.trial = {trial, "rows", "cols"}};
