// y = A x, for a square matrix in CSR form.
#include "spec.cuh"

void spmv(int rows, const int *row_start, const int *column, const float *value, const float *x,
          float *y);

// Mostly short rows, some of them empty, and a few that are longer than a warp.
static int entries_in(int row) {
    return row % 101 == 50 ? 70 : (row + 3) * 5 % 8;
}

static void trial(Trial &t, int rows) {
    int entries = 0;
    for (int row = 0; row < rows; row++)
        entries += entries_in(row);

    auto row_start = t.input<int>("row_start", rows + 1, [=](int *start) {
        for (int row = 0; row < rows; row++)
            start[row + 1] = start[row] + entries_in(row);
    });
    auto column = t.input<int>("column", entries, whole(0, rows - 1));
    auto value = t.input<float>("value", entries, uniform(-1, 1));
    auto x = t.input<float>("x", rows, uniform(-1, 1));
    auto y = t.output<float>("y", rows);

    t.call([=] { spmv(rows, row_start, column, value, x, y); });
    t.moves(8.0 * entries + 12.0 * rows); // column and value; row_start, x and y

    auto reference = [=](double *wanted) {
        for (int row = 0; row < rows; row++)
            for (int j = row_start[row]; j < row_start[row + 1]; j++)
                wanted[row] += value[j] * x[column[j]];
    };
    t.expect(y, reference, absolute(1e-4));

    auto by_row = [=](size_t row) {
        double sum = 0;
        for (int j = row_start[row]; j < row_start[row + 1]; j++)
            sum += value[j] * x[row];
        return sum;
    };
    t.mistake(y, "that is each entry times x[row]: which element of x goes with entry j?", by_row);
}

const Spec SPEC = {.trial = {trial, "rows"}};
