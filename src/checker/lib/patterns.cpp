// Each pattern gives a hint, or NULL if it does not fit.
#include "patterns.h"

#include <math.h>

#include "channel.h"

namespace warpshop {

static const char *nothing_written(const Result &result) {
    if (result.tally.unwritten < result.array.count())
        return nullptr;
    return format("nothing was written to %s: is a kernel launched, with at least one block, and "
                  "does it store its result?",
                  result.array.name);
}

static const char *added_to_garbage(const Result &result) {
    if (result.array.role == UPDATED || result.tally.added_to < result.tally.wrong ||
        result.tally.unwritten == result.tally.wrong)
        return nullptr;
    return format("that is the right answer plus what %s held before: an output starts as garbage, "
                  "so set it before you add to it",
                  result.array.name);
}

static const char *not_shared(const Result &result) {
    if (!result.shares_nothing)
        return nullptr;
    return format("kernel %s uses no shared memory: an array through which a block's threads pass "
                  "values must be declared __shared__, or each thread has one of its own",
                  result.shares_nothing);
}

// The model fills a variable that nothing has set with the byte 0xFE: -1.7e38 as a float.
static const char *variable_not_set(const Result &result) {
    const Tally &tally = result.tally;
    const bool has_that_value =
        result.array.type->is_integer
            ? (uint32_t)(tally.actual.whole - tally.expected.whole) == 0xfefefefe
            : fabs(tally.actual.real) > 1e38;
    if (!backend::IS_MODEL || !has_that_value || fabs(tally.expected.real) > 1e30)
        return nullptr;
    return result.shares_nothing
               ? not_shared(result)
               : "a value so large is garbage or an overflow: is a variable used before it is set? "
                 "A running total must start at 0, as in float total = 0; and a half holds at most 65504";
}

static const char *not_numbers(const Result &result) {
    if (result.tally.not_numbers < result.tally.wrong ||
        result.tally.unwritten == result.tally.wrong)
        return nullptr;
    return format("a NaN comes from reading %s before writing it (0 * NaN is NaN), from beyond the "
                  "ends of an array, from a variable or memory that nothing has set, or from 0 / 0 "
                  "or inf / inf",
                  result.array.name);
}

static const char *garbage(const Result &result) {
    if (!(fabs(result.tally.actual.real) > 1e30) || fabs(result.tally.expected.real) > 1e30)
        return nullptr;
    return "a value so large is garbage: does a shuffle read a lane that has returned (keep it "
           "running, with 0), or is a variable or scratch memory used before it is set?";
}

bool is_nearly_right(const Result &result) {
    return !result.tally.not_numbers &&
           result.tally.worst_error < 0.02 * sqrt((double)result.terms);
}

const char *lost_precision(const Result &result) {
    const Tally &tally = result.tally;
    if (!result.by_rounding || result.plan.numbers == WHOLE || tally.not_numbers ||
        tally.worst_error > 4.0 * (double)result.terms)
        return nullptr;
    if (!is_nearly_right(result))
        return "whole numbers come out right and fractions do not: does a value pass through an "
               "int, or is a zero treated specially?";
    return format("it is close, but short of %s precision, which allows an error of %.2g here: %s",
                  allows_tf32() ? "TF32" : "FP32", tally.allowed,
                  allows_tf32() ? "is a value held in fewer bits than that?"
                                : "is a value held in half or TF32? A file that means to use TF32 "
                                  "says so with the line // precision: tf32");
}

static const char *just_outside_tolerance(const Result &result) {
    const Tally &tally = result.tally;
    if (result.by_rounding || tally.not_numbers || !(tally.worst_error < 50 * tally.allowed) ||
        !(fabs(tally.actual.real - tally.expected.real) < 0.01 * fabs(tally.expected.real)))
        return nullptr;
    return format(
        "it is close, but an error of %.2g is all that is allowed here: is a value held in "
        "fewer bits than it was given in, or a small term left out?",
        tally.allowed);
}

static const char *known_mistake(const Result &result) {
    return result.mistake;
}

static const char *missing_terms(const Result &result) {
    return result.missing_terms;
}

// A barrier with no shared memory is a sure sign. A GPU shows only that a kernel has local arrays.
static const char *surely_not_shared(const Result &result) {
    return backend::IS_MODEL ? not_shared(result) : nullptr;
}

static const char *wrong_outside_corner(const Result &result) {
    const Tally &tally = result.tally;
    const Buffer &array = result.array;
    const size_t rows = tally.left_col_from < array.rows ? tally.left_col_from : array.rows;
    const size_t cols = tally.top_row_from < array.cols ? tally.top_row_from : array.cols;
    if (array.rows == 1 || array.count() < 16 || rows * cols == 0 ||
        tally.wrong != array.count() - rows * cols)
        return nullptr;
    return format("only the first %zu row%s and %zu column%s of %s (%zu x %zu) are right: is the "
                  "grid rounded up both ways, and are rows and columns the same way round in the "
                  "grid, the index and the guard?",
                  rows, plural(rows), cols, plural(cols), array.name, array.rows, array.cols);
}

static const char *wrong_at_the_end(const Result &result) {
    const Tally &tally = result.tally;
    if (tally.first == 0 || tally.first + tally.wrong != result.array.count())
        return nullptr;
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

static const char *wrong_at_the_start(const Result &result) {
    if (result.tally.last > 0 || result.array.count() == 1)
        return nullptr;
    return "only the first element is wrong: indices start at 0";
}

static const char *gaps(const Result &result) {
    if (result.tally.unwritten < result.tally.wrong)
        return nullptr;
    return "the wrong elements were never written: do the index, the stride and the grid together "
           "reach every element?";
}

const char *general_advice() {
    return SPEC.advice ? SPEC.advice
                       : "work that element out by hand, and follow the thread that writes it";
}

const char *suggest(const Result &result) {
    static const char *(*const PATTERNS[])(const Result &) = {lost_precision,
                                                              nothing_written,
                                                              added_to_garbage,
                                                              variable_not_set,
                                                              not_numbers,
                                                              garbage,
                                                              known_mistake,
                                                              surely_not_shared,
                                                              just_outside_tolerance,
                                                              wrong_outside_corner,
                                                              wrong_at_the_end,
                                                              wrong_at_the_start,
                                                              missing_terms,
                                                              gaps,
                                                              not_shared};
    for (auto pattern : PATTERNS)
        if (const char *hint = pattern(result))
            return hint;
    return general_advice();
}

} // namespace warpshop
