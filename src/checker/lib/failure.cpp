#include "failure.h"

#include <math.h>
#include <string.h>

#include "channel.h"
#include "patterns.h"
#include "picture.h"
#include "sizes.h"

namespace warpshop {

static const char *error_hint(Error error) {
    static const char *const HINTS[][2] = {
        {"cudaErrorIllegalAddress", "an index is out of bounds, or has overflowed an int"},
        {"cudaErrorMisalignedAddress",
         "a float4 must start at a multiple of 16 bytes, and a row of odd length does not"},
        {"cudaErrorMemoryAllocation", "is scratch memory freed before the function returns?"},
        {"cudaErrorAssert", "an assert in a kernel failed"},
    };
    for (const auto &row : HINTS)
        if (strcmp(row[0], error.name) == 0)
            return row[1];
    return "test what each CUDA call returns, and cudaGetLastError() after each launch";
}

static const char *element_text(const Buffer &array, size_t index) {
    const char *text = format("%s[%td]", array.name, (ptrdiff_t)index);
    if (array.rows == 1 || index >= array.count())
        return text;
    return format("%s (row %zu, column %zu)", text, index / array.cols, index % array.cols);
}

static const char *number_text(const Buffer &array, Number number) {
    const Type &type = *array.type;
    if (type.is_integer)
        return format(number.real < 0 ? "%lld" : "%llu", number.whole);
    return format("%.*g", type.bytes > 4 ? 17 : 9, number.real);
}

void tell_fault(const Result &result) {
    if (result.fault == CUDA_ERROR)
        return tell(WRONG, format("CUDA reports: %s (%s)", result.error.text, result.error.name));
    const Tally &tally = result.tally;
    const Buffer &array = result.array;
    const size_t count = array.count();
    const char *element = element_text(array, tally.first);
    const char *actual = number_text(array, tally.actual);
    const char *expected = number_text(array, tally.expected);
    if (result.fault == STRAY_WRITE) {
        tell(WRONG, format("it wrote out of bounds, to %s; %s has %zu element%s", element,
                           array.name, count, plural(count)));
    } else if (result.fault == CHANGED_INPUT) {
        tell(WRONG, format("it changed its input %s", array.name));
        tell(DETAIL, format("%s was %s, and is now %s", element, expected, actual));
    } else {
        tell(WRONG, count == 1 ? format("%s is wrong", array.name)
                               : format("%zu of the %zu elements of %s %s wrong", tally.wrong,
                                        count, array.name, tally.wrong == 1 ? "is" : "are"));
        tell(DETAIL, format("%s is %s, but should be %s", element, actual, expected));
    }
}

static const char *hint_for(const Result &result) {
    if (result.fault == STRAY_WRITE)
        return "a grid that is rounded up has spare threads: guard each access, with < and not <=";
    if (result.fault == CHANGED_INPUT)
        return "the caller still needs its input: use shared memory, or scratch from cudaMalloc";
    if (result.fault == WRONG_VALUES && result.refused)
        return format("%s was written to %s: %s",
                      result.tally.unwritten < result.array.count() ? "not all" : "nothing",
                      result.array.name, result.refused);
    return result.refused               ? result.refused
           : result.fault == CUDA_ERROR ? error_hint(result.error)
                                        : suggest(result);
}

// The hint for a size, or NULL if the values are right there or it cannot be tried.
static const char *hint_at(Size size, Numbers numbers) {
    const Result result = run_trial({size, numbers});
    return result.fault == WRONG_VALUES ? hint_for(result) : nullptr;
}

// NaN and infinity are not close to themselves, but are the same answer twice.
static bool is_same_answer(const Tally &one, const Tally &other) {
    const double a = one.actual.real, b = other.actual.real;
    return one.wrong == other.wrong && one.first == other.first &&
           (a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= one.allowed);
}

static const Plan *first_right;

// Calls the function again, for causes that one call cannot show.
static const char *deeper_hint(const Result &result) {
    if (first_right && run_trial(*first_right).fault == WRONG_VALUES)
        return "a size that was right at first is wrong when called again: is something kept "
               "between calls, such as a static or __device__ variable that is never reset?";
    Plan in_order = result.plan;
    in_order.last_block_first = false;
    const Result again = run_trial(in_order);
    if (result.plan.last_block_first && !again.fault)
        return "it is right only if the blocks run in order, which a GPU does not promise: block 0 "
               "need not start first, nor the last block end last";
    if (!is_same_answer(result.tally, again.tally))
        return "the same inputs give another answer each time, which suggests a race: is a "
               "barrier or an atomic missing, or do two streams need an order?";
    // So few whole numbers cannot be nearly right by leaving one out, but only by rounding.
    const Tally &tally = result.tally;
    if (!result.by_rounding || result.terms > 2 || tally.unwritten ||
        !(fabs(tally.actual.real - tally.expected.real) < 0.02 * fabs(tally.expected.real)))
        return nullptr;
    const Result fractions = run_trial({result.plan.size, FRACTIONS});
    return fractions.fault == WRONG_VALUES && is_nearly_right(fractions) ? lost_precision(fractions)
                                                                         : nullptr;
}

// The verdict is already given, so nothing is lost if these further calls crash.
static void investigate(const Result &result) {
    const Size telling = sizes().telling;
    const bool fractions = result.by_rounding && result.plan.numbers == FRACTIONS;
    const char *hint = hint_for(result), *deeper = nullptr;
    if (result.fault == WRONG_VALUES)
        deeper = deeper_hint(result);
    // One element can be nearly right by chance, so precision is judged on many.
    if (!deeper && fractions)
        deeper = hint_at(telling, FRACTIONS);
    tell(DETAIL, format("hint: %s", deeper ? deeper : hint));
    if (deeper || fractions || telling.work() <= result.plan.size.work())
        return;
    const char *clearer = hint_at(telling, WHOLE);
    if (clearer && strcmp(clearer, hint) != 0 && clearer != general_advice())
        tell(DETAIL, format("hint: at %s, %s", size_text(telling), clearer));
}

void fail_for_no_kernel(const char *why) {
    tell(WRONG, why);
    tell(DETAIL,
         "hint: the exercise is to write the kernels that do the work. A loop on the host or "
         "a library may only finish off what they have worked out");
    finish(1);
}

void blame_unwritten_read(const Result &result) {
    if (result.fault != WRONG_VALUES || result.tally.not_numbers <= result.tally.unwritten)
        return;
    announce_call(size_text(result.plan.size), result.plan.time_limit); // when the read was made
    backend::report_forgiven_read();
    tell(RETURNED);
}

void heard::finding(const char *id) {
    tell(FOUND);
    for (const char *drawn :
         {"out-of-bounds", "shared-race", "global-race", "stream-race", "uninitialised-read"})
        if (strcmp(id, drawn) == 0)
            offer_picture(running.result.plan.size);
}

Result insist(const Plan &plan) {
    constexpr double TOO_SLOW_TO_REPEAT = 1;
    const Result result = run_trial(plan);
    if (!result.fault) {
        if (!first_right && !result.no_room)
            first_right = new Plan(plan);
        return result;
    }
    blame_unwritten_read(result);
    tell_fault(result);
    if (result.fault != CUDA_ERROR && !result.refused)
        offer_picture(plan.size);
    if (!is_supervised() || plan.mode != CHECK || plan.time_limit < CALL_SECONDS ||
        result.fault == CUDA_ERROR || result.refused || result.seconds > TOO_SLOW_TO_REPEAT)
        tell(DETAIL, format("hint: %s", hint_for(result)));
    else
        investigate(result);
    if (plan.why_tried)
        tell(DETAIL, format("hint: %s", plan.why_tried));
    finish(1);
}

} // namespace warpshop
