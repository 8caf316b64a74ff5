// out (cols x rows) is the transpose of in (rows x cols).
#include "spec.cuh"

void transpose(int rows, int cols, const float *in, float *out);

static void trial(Trial &t, int rows, int cols) {
    auto in = t.input<float>("in", rows, cols, addends(1));
    auto out = t.output<float>("out", cols, rows);
    t.call([=] { transpose(rows, cols, in, out); });

    t.moves(2.0 * rows * cols * sizeof(float)); // read in, write out
    // cuBLAS is column-major, so it sees `in` as cols x rows, and `out` as rows x cols.
    t.baseline("cuBLAS geam", [=] {
        const float one = 1, zero = 0;
        return cublas("cublasSgeam", CUBLAS_TRANSPOSED, CUBLAS_AS_IS, rows, cols, &one, in, cols,
                      &zero, out, rows, out, rows);
    });

    auto wanted = [=] ANYWHERE(size_t i) { return in[i % rows * cols + i / rows]; };
    t.expect_each(out, wanted, exact());

    t.mistake(out, "out is a plain copy of in: element (row, col) must go to (col, row)",
              [=](size_t i) { return in[i]; });
    t.mistake(out,
              "that would be right if in were cols x rows: a row of in has cols elements, and a "
              "row of out has rows",
              [=](size_t i) { return in[i % cols * rows + i / cols]; });
}

const Spec SPEC = {
    .trial = {trial, "rows", "cols"},
    .advice = "in[row * cols + col] goes to out[col * rows + row]. With a tile, both the block's "
              "place and the thread's place within it are swapped",
    .ladder = {{0.16, "1_naive", "give each element a thread"},
               {0.33, "2_shared_tile",
                "turn a tile round in shared memory, so that the writes coalesce too"},
               {0.51, "3_padded", "pad the tile's rows by one float, to end the bank conflicts"},
               {0.97, "4_more_per_thread",
                "let each thread move several elements of a larger tile"},
               {1.04, "5_wide_loads", "move four floats at a time, where rows and cols allow it"}},
};
