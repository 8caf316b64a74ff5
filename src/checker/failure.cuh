// Saying why a call failed.
#pragma once

#include <utility>

#include "compare.cuh"
#include "patterns.cuh"

static const char *refused_launch_hint(Size size) {
    if (size.x > 65535 || size.y > 65535)
        return "was a launch refused? gridDim.y and gridDim.z stop at 65535 (gridDim.x does not), "
               "a block at 1024 threads, and an int overflows at 2^31";
    return "was a launch refused? A grid needs at least 1 block, so round up: (n + threads - 1) / "
           "threads. A block has at most 1024 threads and, unless you ask for more, 48 KB of "
           "shared memory";
}

static const char *error_hint(cudaError_t error, Size size) {
    static const struct {
        cudaError_t error;
        const char *hint;
    } HINTS[] = {
        {cudaErrorIllegalAddress, "an index is out of bounds, or has overflowed an int"},
        {cudaErrorMisalignedAddress, "a float4 must start at a multiple of 16 bytes, and a row of "
                                     "odd length does not"},
        {cudaErrorLaunchOutOfResources, "a block needs too many registers: use fewer threads"},
        {cudaErrorMemoryAllocation, "is scratch memory freed before the function returns?"},
        {cudaErrorAssert, "an assert in a kernel failed"},
    };
    // CUDA 13 calls a refused launch an invalid value.
    if (error == cudaErrorInvalidConfiguration || error == cudaErrorInvalidValue)
        return refused_launch_hint(size);
    for (const auto &row : HINTS)
        if (row.error == error)
            return row.hint;
    return "test what each CUDA call returns, and cudaGetLastError() after each launch";
}

static const char *element_text(const Call &call, int array, size_t index) {
    const Shape shape = call.layout.shapes[array];
    const char *text = format("%s[%td]", exercise().array_names[array], (ptrdiff_t)index);
    if (shape.rows == 1 || index >= shape.count())
        return text;
    return format("%s (row %zu, column %zu)", text, index / shape.cols, index % shape.cols);
}

static void tell_fault(const Call &call, const Result &result) {
    const Tally &tally = result.tally;
    const char *name = exercise().array_names[result.array];
    const size_t count = call.layout.shapes[result.array].count();
    if (result.fault == CUDA_ERROR) {
        tell(WRONG, format("CUDA reports: %s (%s)", cudaGetErrorString(result.error),
                           cudaGetErrorName(result.error)));
        return;
    }
    const char *element = element_text(call, result.array, tally.first);
    if (result.fault == STRAY_WRITE) {
        tell(WRONG, format("it wrote out of bounds, to %s; %s has %zu element%s", element, name,
                           count, plural(count)));
    } else if (result.fault == CHANGED_INPUT) {
        tell(WRONG, format("it changed its input %s", name));
        tell(DETAIL, format("%s was %.9g, and is now %.9g", element, tally.expected, tally.actual));
    } else {
        tell(WRONG, count == 1 ? format("%s is wrong", name)
                               : format("%zu of the %zu elements of %s %s wrong", tally.wrong,
                                        count, name, tally.wrong == 1 ? "is" : "are"));
        tell(DETAIL,
             format("%s is %.9g, but should be %.9g", element, tally.actual, tally.expected));
    }
}

static const char *hint_for(const Trial &trial, const Result &result) {
    if (result.fault == CUDA_ERROR)
        return error_hint(result.error, trial.call.size);
    if (result.fault == STRAY_WRITE)
        return "a grid that is rounded up has spare threads: guard each access, with < and not <=";
    if (result.fault == CHANGED_INPUT)
        return "the caller still needs its input: use shared memory, or scratch from cudaMalloc";
    return suggest(trial.visible, result.tally);
}

// The hint for a size, or NULL if the values are right there or it cannot be tried.
static const char *hint_at(Size size, Numbers numbers) {
    Trial trial;
    if (!open_trial(trial, size))
        return NULL;
    const Result result = run_trial(trial, numbers, next_seed());
    const char *hint = result.fault == WRONG_VALUES ? hint_for(trial, result) : NULL;
    close_trial(trial);
    return hint;
}

// NaN and infinity are not close to themselves, but are the same answer twice.
static bool is_same_answer(float one, float other, double within) {
    return one == other || (isnan(one) && isnan(other)) || is_close(one, other, within);
}

static bool changes_between_runs(Trial &trial, const Tally &before) {
    const Tally again = run_trial(trial, trial.call.numbers, trial.call.seed).tally;
    return again.wrong != before.wrong || again.first != before.first ||
           !is_same_answer(again.actual, before.actual, tolerance(trial.call));
}

// Calls the function again, for causes that one call cannot show.
static const char *deeper_hint(Trial &trial, const Tally &tally, bool was_right_once) {
    if (was_right_once && hint_at(*exercise().sizes.begin(), WHOLE))
        return "a size that was right at first is wrong when called again: is something kept "
               "between calls, such as a static or __device__ variable that is never reset?";
    if (std::exchange(trial.last_block_first, false) &&
        !run_trial(trial, trial.call.numbers, trial.call.seed).fault)
        return "it is right only if the blocks run in order, which a GPU does not promise: block 0 "
               "need not start first, nor the last block end last";
    if (changes_between_runs(trial, tally))
        return "the same inputs give another answer each time, which suggests a race: is a "
               "barrier or an atomic missing, or do two streams need an order?";
    // So few whole numbers cannot be nearly right by leaving one out, but only by rounding.
    if (trial.call.layout.terms > 2 || tally.unwritten ||
        !(fabs(tally.actual - tally.expected) < 0.02 * fabs(tally.expected)))
        return NULL;
    const Result result = run_trial(trial, FRACTIONS, next_seed());
    const bool rounds =
        result.fault == WRONG_VALUES && is_nearly_right(trial.visible, result.tally);
    return rounds ? lost_precision(trial.visible, result.tally) : NULL;
}

// The verdict is already given, so nothing is lost if these further calls crash.
static void investigate(Trial &trial, const Result &result, bool was_right_once) {
    const Numbers numbers = trial.call.numbers;
    const char *hint = hint_for(trial, result);
    const char *deeper =
        result.fault == WRONG_VALUES ? deeper_hint(trial, result.tally, was_right_once) : NULL;
    // One element can be nearly right by chance, so precision is judged on many.
    for (Size size : exercise().sizes)
        if (!deeper && numbers == FRACTIONS && result.fault == WRONG_VALUES && size.tier == TELLING)
            deeper = hint_at(size, FRACTIONS);
    tell(DETAIL, format("hint: %s", deeper ? deeper : hint));
    if (deeper || numbers != WHOLE || cudaDeviceSynchronize() != cudaSuccess)
        return;
    for (Size size : exercise().sizes) {
        if (size.tier != TELLING || size.work() <= trial.call.size.work())
            continue;
        const char *clearer = hint_at(size, WHOLE);
        if (clearer && strcmp(clearer, hint) != 0 && clearer != exercise().advice)
            tell(DETAIL, format("hint: at %s, %s", size_text(size), clearer));
    }
}

// Ends the worker if the call failed.
static Result insist(Trial &trial, const Result &result) {
    static bool was_right_once;
    if (!result.fault) {
        was_right_once = true;
        return result;
    }
    if (result.fault == WRONG_VALUES && result.tally.not_numbers > result.tally.unwritten)
        report_forgiven_read();
    tell_fault(trial.call, result);
    if (trial.call.size.tier == EXTREME || !getenv(TOKEN_VARIABLE))
        tell(DETAIL, format("hint: %s", hint_for(trial, result)));
    else
        investigate(trial, result, was_right_once);
    finish(1);
}
