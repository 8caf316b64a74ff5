// Each row of y is the exponentials of that row of x, divided by their total.
#include "spec.cuh"

void softmax(int rows, int cols, const float *x, float *y);

// The logarithm of the row's total, so that y is e^(x - shift).
ANYWHERE static double shift_of(const Array<float> &x, size_t row, int cols) {
    double most = -INFINITY, total = 0;
    for (int col = 0; col < cols; col++)
        most = fmax(most, x[row * cols + col]);
    for (int col = 0; col < cols; col++)
        total += exp(x[row * cols + col] - most);
    return most + log(total);
}

#ifndef WARPSHOP_CPU_MODEL
__global__ void find_shifts(Array<float> x, int rows, int cols, double *shifts) {
    size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows)
        shifts[row] = shift_of(x, row, cols);
}

// The host would take many seconds over the largest sizes, while the job holds its GPU.
static void expect_on_gpu(Trial &t, int rows, int cols, Array<float> x, Array<float> y,
                          double error) {
    static double *d_shifts;
    warpshop::require(cudaFree(d_shifts));
    warpshop::require(cudaMalloc(&d_shifts, rows * sizeof(double)));
    double *shifts = d_shifts;
    find_shifts<<<(rows - 1) / 32 + 1, 32>>>(x, rows, cols, shifts);
    t.expect_each(
        y, [=] ANYWHERE(size_t i) { return exp(x[i] - shifts[i / cols]); }, relative(error));
}
#endif

// In a narrow row every element counts. In the others the maximum must be the true one.
static void fill_row(Trial &t, size_t row, int rows, int cols, float *values) {
    enum { WIDE, NARROW, ONE_FAR_ABOVE, MASKED };
    const bool is_tiny = rows < 3 && cols <= 3;
    const int kind = is_tiny ? NARROW : (row + cols) % 4;
    const double MIDDLES[] = {200, -200, -2000};
    // At 88.3 only the total overflows, and the zeros that it leaves tell more than NaNs would.
    const double middle = !is_tiny ? MIDDLES[(row + rows) % 3] : cols == 3 ? 88.3 : 0;
    const double reach = kind == WIDE ? 100 : is_tiny && cols == 3 ? 0.3 : 2;
    for (int col = 0; col < cols; col++)
        values[col] = kind == MASKED && col < cols / 3
                          ? -INFINITY
                          : t.draw<float>(uniform(middle - reach, middle + reach));
    if (kind == ONE_FAR_ABOVE)
        values[cols - 1 - t.draw<int>(whole(0, cols - 1)) / 4] += 150;
}

static void trial(Trial &t, int rows, int cols) {
    auto fill = [&](float *values) {
        for (size_t row = 0; row < rows; row++)
            fill_row(t, row, rows, cols, values + row * cols);
    };
    const bool is_large = (double)rows * cols > 5e5;
    auto x = is_large ? t.input<float>("x", rows, cols, uniform(196, 204))
                      : t.input<float>("x", rows, cols, fill);
    auto y = t.output<float>("y", rows, cols);
    t.call([=] { softmax(rows, cols, x, y); });
    t.moves(2.0 * rows * cols * sizeof(float)); // read x, write y

    const double error = 1e-4 + 1e-8 * cols; // a long total in FP32 loses its smallest terms
#ifndef WARPSHOP_CPU_MODEL
    if (is_large)
        return expect_on_gpu(t, rows, cols, x, y, error);
#endif
    auto reference = [=](double *wanted) {
        for (size_t row = 0; row < rows; row++) {
            const double shift = shift_of(x, row, cols);
            for (size_t i = row * cols; i < (row + 1) * cols; i++)
                wanted[i] = exp(x[i] - shift);
        }
    };
    t.expect(y, reference, relative(error));

    t.mistake(
        y,
        "the total has overflowed to infinity: subtract the row's maximum from each element before expf",
        [](size_t) { return 0.0; });
    t.mistake(y, "those are the exponentials: divide each by its row's total",
              [=](size_t i) { return exp(x[i]); });
    t.mistake(y, "the total is of the whole matrix, but each row needs its own",
              [=](double *wanted) {
                  const double shift = shift_of(x, 0, rows * cols);
                  for (size_t i = 0; i < (size_t)rows * cols; i++)
                      wanted[i] = exp(x[i] - shift);
              });
}

const Spec SPEC = {
    .trial = {trial, "rows", "cols"},
    .advice =
        "subtract the maximum of the whole row, which can be far below 0, in the total and in "
        "the division alike. When a running maximum rises, the total so far must shrink",
    .timed = {65536, 4096},
    .ladder = {{0.43, "1_three_kernels", "find each row's maximum, then its total, then divide"},
               {0.84, "2_one_kernel", "do all three in one kernel, while the row is in the cache"},
               {0.99, "4_in_registers", "hold the row in registers, four floats to a load"}},
};
