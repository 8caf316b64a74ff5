// What the arrays hold before a call, and what the output should hold after it.
#pragma once

#include <math.h>
#include <string.h>

#include "exercise.cuh"
#include "inputs.cuh"
#include "survey.cuh"

__host__ __device__ static bool same_bits(float a, float b) {
    unsigned a_bits, b_bits;
    memcpy(&a_bits, &a, sizeof a);
    memcpy(&b_bits, &b, sizeof b);
    return a_bits == b_bits;
}

// A signalling NaN, which no arithmetic produces, so that even `y[i] += 0` leaves a trace on it.
__host__ __device__ static float marked_nan() {
    const unsigned bits = 0x7f80dead;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Never 0, which could be left out of a sum unseen.
__host__ __device__ static float random_whole(uint64_t bits, int largest) {
    const float size = (float)(1 + ((bits >> 32) * largest >> 32));
    return bits & 1 ? size : -size;
}

// Any index outside the array is in its guard zones.
__host__ __device__ static float value_before(const Call &call, int array, size_t index) {
    if (index >= call.layout.shapes[array].count())
        return marked_nan();
    const uint64_t seed = call.seed * ARRAYS + array, bits = random_bits(seed, index);
    // An output's garbage is either a number that no right answer equals, or NaN.
    if (array == OUTPUT && !call.updates_output)
        return call.numbers == WHOLE ? random_whole(bits, 1000) + 0.5f : marked_nan();
    if (call.numbers == WHOLE)
        return random_whole(bits, call.largest_whole);
    return bits % 64 == 0 ? 0 : random_float(seed, index);
}

// As large as keeps the terms' sizes from adding up to 2^24, past which a float skips integers.
// Over 2^22 terms that is left to the random signs, which keep any partial sum far below it.
static int largest_whole(size_t terms) {
    const double largest = pow((double)(1 << 24) / terms, 1.0 / exercise().factors);
    return (int)fmax(4, fmin(1000, largest)); // TF32 holds integers up to 2048
}

// Fractions are below 1 in size. Rounding errors of random sign then grow no faster than the
// number of terms, in any order of adding; TF32's rounded inputs add errors that grow as its root.
static double tolerance(const Call &call) {
    if (call.numbers == WHOLE)
        return 0;
    const double terms = (double)call.layout.terms;
    return ldexp(exercise().rounding * terms, -24) + (allows_tf32() ? ldexp(sqrt(terms), -9) : 0);
}

// The visitors below are for survey(). Fill and FindChanges start `guard` floats early.
struct Fill {
    Call call;
    int array;
    size_t guard;

    __host__ __device__ void operator()(size_t i, Tally &) const {
        (call.arrays[array] - guard)[i] = value_before(call, array, i - guard);
    }
};

struct FindChanges {
    Call call;
    int array;
    size_t guard, start;

    __host__ __device__ void operator()(size_t i, Tally &tally) const {
        const float now = (call.arrays[array] - guard)[start + i];
        const float before = value_before(call, array, start + i - guard);
        if (!same_bits(now, before))
            tally.add(one_wrong(start + i, now, before));
    }
};

struct AddTerms {
    Call call;
    int mistake;

    __host__ __device__ void operator()(size_t i, Tally &tally) const {
        tally.total += term(call, 0, 0, i, mistake);
    }
};

struct Compare {
    Call call;
    int mistake;
    size_t terms;
    double known_sum, tolerance;

    __host__ __device__ void operator()(size_t i, Tally &tally) const {
        const size_t cols = call.layout.shapes[OUTPUT].cols, row = i / cols, col = i % cols;
        double expected = known_sum;
        for (size_t index = 0; index < terms; index++)
            expected += term(call, row, col, index, mistake);
        const float actual = call.arrays[OUTPUT][i];
        if (fabs(actual - expected) <= tolerance) // false for a NaN
            return;
        const float before = value_before(call, OUTPUT, i);
        Tally found = one_wrong(i, actual, expected);
        found.unwritten = same_bits(actual, before);
        found.added_to = actual == before + expected;
        found.not_numbers = actual != actual;
        found.worst_error = fabs(actual - expected);
        found.top_row_from = row == 0 ? col : NOWHERE;
        found.left_col_from = col == 0 ? row : NOWHERE;
        tally.add(found);
    }
};

// Compares the output with a double-precision sum of each element's first `terms` terms.
static Tally compare_output(const Call &call, size_t terms, int mistake) {
    const size_t count = call.layout.shapes[OUTPUT].count();
    if (count > 1)
        return survey(count, Compare{call, mistake, terms, 0, tolerance(call)});
    // A lone element may have a billion terms, so they are shared out instead.
    const double sum = survey(terms, AddTerms{call, mistake}).total;
    return survey(1, Compare{call, mistake, 0, sum, tolerance(call)});
}
