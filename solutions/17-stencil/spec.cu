// One step of the heat equation on a plate whose edge cells keep their temperatures.
#include "spec.cuh"

void heat_step(int rows, int cols, const float *u, float *next);

static void trial(Trial &t, int rows, int cols) {
    auto u = t.input<float>("u", rows, cols, uniform(0, 100));
    auto next = t.output<float>("next", rows, cols);
    t.call([=] { heat_step(rows, cols, u, next); });
    t.moves(2.0 * rows * cols * sizeof(float)); // read u, write next

    auto is_edge = [=] ANYWHERE(size_t i) {
        return i < (size_t)cols || i / cols == (size_t)rows - 1 || i % cols == 0 ||
               (i + 1) % cols == 0;
    };
    auto around = [=] ANYWHERE(size_t i) {
        return u[i - cols] + u[i + cols] + u[i - 1] + u[i + 1];
    };
    auto wanted = [=] ANYWHERE(size_t i) {
        return is_edge(i) ? u[i] : u[i] + 0.2 * (around(i) - 4 * u[i]);
    };
    t.expect_each(next, wanted, absolute(1e-4)); // a few roundings of a sum of up to 400

    t.mistake(next,
              "next is a plain copy of u: an inner cell must move towards its four neighbours",
              [=](size_t i) { return u[i]; });
    t.mistake(next,
              "the edge cells are set to 0, but each must keep the temperature that it has in u",
              [=](size_t i) { return is_edge(i) ? 0 : wanted(i); });
    t.mistake(next, "that is the change alone: add it to u[i]",
              [=](size_t i) { return is_edge(i) ? u[i] : wanted(i) - u[i]; });
    t.mistake(next, "that is the mean of the four neighbours, which leaves out the cell and RATE",
              [=](size_t i) { return is_edge(i) ? u[i] : around(i) / 4; });
}

const Spec SPEC = {
    .trial = {trial, "rows", "cols"},
    .advice = "a cell's neighbours are at i - cols, i + cols, i - 1 and i + 1, all in u. A cell in "
              "the first or last row or column is copied. With a tile, is all of its halo loaded?",
    .ladder = {{0.59, "1_one_cell", "give each cell a thread"},
               {0.87, "3_strips", "give each thread a strip of a column, in registers"},
               {0.99, "4_wide_strips", "make each strip a float4 wide"}},
    .rows = {{"stencil", "heat_step"}},
};
