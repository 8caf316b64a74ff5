// What the pattern of wrong values suggests. Each function gives a hint, or NULL if it does not
// fit.
#pragma once

#include "trial.cuh"

static const char *output_name() {
    return exercise().array_names[OUTPUT];
}

static const char *nothing_written(const Call &call, const Tally &tally) {
    if (tally.unwritten < call.layout.shapes[OUTPUT].count())
        return NULL;
    return format("nothing was written to %s: is a kernel launched, with at least one block, and "
                  "does it store its result?",
                  output_name());
}

static const char *added_to_garbage(const Call &call, const Tally &tally) {
    if (call.updates_output || tally.added_to < tally.wrong)
        return NULL;
    return format("that is the right answer plus what %s held before: an output starts as garbage, "
                  "so set it before you add to it",
                  output_name());
}

static const char *not_numbers(const Call &, const Tally &tally) {
    if (tally.not_numbers < tally.wrong || tally.unwritten == tally.wrong)
        return NULL;
    return format("a NaN comes from reading %s before writing it (0 * NaN is NaN), from beyond the "
                  "ends of an array, or from memory that nothing has set",
                  output_name());
}

static const char *garbage(const Call &, const Tally &tally) {
    if (!(fabs(tally.actual) > 1e30))
        return NULL;
    return "a value so large is garbage: does a shuffle read a lane that has returned (keep it "
           "running, with 0), or is a variable or scratch memory used before it is set?";
}

static bool is_nearly_right(const Call &call, const Tally &tally) {
    return !tally.not_numbers && tally.worst_error < 0.02 * sqrt((double)call.layout.terms);
}

static const char *lost_precision(const Call &call, const Tally &tally) {
    if (call.numbers == WHOLE || tally.not_numbers || tally.worst_error > 4.0 * call.layout.terms)
        return NULL;
    if (!is_nearly_right(call, tally))
        return "whole numbers come out right and fractions do not: does a value pass through an "
               "int, or is a zero treated specially?";
    return format("it is close, but short of %s precision, which allows an error of %.2g here: %s",
                  allows_tf32() ? "TF32" : "FP32", tolerance(call),
                  allows_tf32() ? "is a value held in fewer bits than that?"
                                : "is a value held in half or TF32? A file that means to use TF32 "
                                  "says so with the line // precision: tf32");
}

static const char *known_mistake(const Call &call, const Tally &) {
    int mistake = 0;
    for (const char *hint : exercise().mistakes)
        if (!compare_output(call, call.layout.terms, ++mistake).wrong)
            return hint;
    return NULL;
}

// Tries the counts at which loops and grids tend to stop: one short, a whole tile, a power of two.
static const char *missing_terms(const Call &call, const Tally &) {
    const size_t terms = call.layout.terms;
    if (call.size.work() > 2e9 && call.layout.shapes[OUTPUT].count() > 1)
        return NULL; // each try would take as long as the reference
    for (size_t step = 1; step < terms; step *= 2) {
        const size_t whole_steps = (terms - 1) / step * step;
        if (!compare_output(call, whole_steps, 0).wrong && terms - whole_steps <= whole_steps)
            return format("the last %zu of the %zu terms %s left out of the sum: is the number of "
                          "blocks or tiles rounded up, and does every loop reach the end?",
                          terms - whole_steps, terms, terms - whole_steps == 1 ? "is" : "are");
        if (!compare_output(call, step, 0).wrong)
            return format("only the first %zu of the %zu terms %s in the sum: does every thread "
                          "and every block add its part, however many there are?",
                          step, terms, step == 1 ? "is" : "are");
    }
    return NULL;
}

static const char *wrong_outside_corner(const Call &call, const Tally &tally) {
    const Shape shape = call.layout.shapes[OUTPUT];
    const size_t rows = tally.left_col_from < shape.rows ? tally.left_col_from : shape.rows;
    const size_t cols = tally.top_row_from < shape.cols ? tally.top_row_from : shape.cols;
    if (shape.rows == 1 || shape.count() < 16 || rows * cols == 0 ||
        tally.wrong != shape.count() - rows * cols)
        return NULL;
    return format("only the first %zu row%s and %zu column%s of %s (%zu x %zu) are right: is the "
                  "grid rounded up both ways, and are rows and columns the same way round in the "
                  "grid, the index and the guard?",
                  rows, plural(rows), cols, plural(cols), output_name(), shape.rows, shape.cols);
}

static const char *wrong_at_the_end(const Call &call, const Tally &tally) {
    if (tally.first == 0 || tally.first + tally.wrong != call.layout.shapes[OUTPUT].count())
        return NULL;
    if (tally.wrong == 1)
        return "only the last element is wrong: is the guard off by one, and is the grid rounded up?";
    if (tally.wrong < tally.first && tally.wrong < 1024)
        return format("only the last %zu elements are wrong: is the grid rounded up, and does "
                      "something handle what is left after the last whole block or float4?",
                      tally.wrong);
    return format("only the first %zu element%s right: does the index use blockIdx, and if the "
                  "grid has a fixed or capped size, does each thread loop with a grid stride?",
                  tally.first, tally.first == 1 ? " is" : "s are");
}

static const char *wrong_at_the_start(const Call &call, const Tally &tally) {
    if (tally.last > 0 || call.layout.shapes[OUTPUT].count() == 1)
        return NULL;
    return "only the first element is wrong: indices start at 0";
}

static const char *gaps(const Call &, const Tally &tally) {
    if (tally.unwritten < tally.wrong)
        return NULL;
    return "the wrong elements were never written: do the index, the stride and the grid together "
           "reach every element?";
}

static const char *suggest(const Call &call, const Tally &tally) {
    static const char *(*const PATTERNS[])(const Call &, const Tally &) = {lost_precision,
                                                                           nothing_written,
                                                                           added_to_garbage,
                                                                           not_numbers,
                                                                           garbage,
                                                                           known_mistake,
                                                                           wrong_outside_corner,
                                                                           wrong_at_the_end,
                                                                           wrong_at_the_start,
                                                                           missing_terms,
                                                                           gaps};
    for (auto pattern : PATTERNS)
        if (const char *hint = pattern(call, tally))
            return hint;
    return exercise().advice;
}
