// What is done to every element of an array of T: filling it, looking for changes, and comparing it
// with a reference.
#pragma once

#include <float.h>

#include "compare.cuh"
#include "survey.cuh"
#include "values.cuh"

namespace warpshop {

template <typename Actual, typename Expected>
ANYWHERE Tally one_wrong(size_t index, Actual actual, Expected expected) {
    Tally tally;
    tally.wrong = 1;
    tally.first = tally.last = index;
    tally.actual = number_of(actual);
    tally.expected = number_of(expected);
    return tally;
}

// This and the next count from the start of the first guard zone.
template <typename T> struct Fill {
    Buffer buffer;

    ANYWHERE void operator()(size_t i, Tally &) const {
        ((T *)buffer.data - buffer.guard)[i] = value_before<T>(buffer, i - buffer.guard);
    }
};

template <typename T> struct FindChanges {
    Buffer buffer;
    size_t left_out; // the elements between the guard zones, if they may change

    ANYWHERE void operator()(size_t i, Tally &tally) const {
        i += i < buffer.guard ? 0 : left_out;
        const T now = ((T *)buffer.data - buffer.guard)[i];
        const T before = value_before<T>(buffer, i - buffer.guard);
        if (!same_bits(now, before))
            tally.add(one_wrong(i, now, before));
    }
};

template <typename T> const Type *type_of() {
    static const Type TYPE = {sizeof(T), std::is_integral<T>::value,
                              [](const Buffer &buffer) {
                                  start_survey(buffer.count() + 2 * buffer.guard, Fill<T>{buffer});
                              },
                              [](const Buffer &buffer, size_t first, size_t count, void *to) {
                                  for (size_t i = 0; i < count; i++)
                                      ((T *)to)[i] = value_before<T>(buffer, first + i);
                              },
                              [](const Buffer &buffer) {
                                  const size_t left_out = buffer.role == INPUT ? 0 : buffer.count();
                                  return survey(buffer.count() - left_out + 2 * buffer.guard,
                                                FindChanges<T>{buffer, left_out});
                              }};
    return &TYPE;
}

// The checker's one comparison. `wanted(i)` is what element i should be.
template <typename T, typename Wanted> struct Compare {
    Buffer buffer;
    Wanted wanted;
    Tolerance tolerance;

    ANYWHERE void operator()(size_t i, Tally &tally) const {
        const T element = ((const T *)buffer.data)[i];
        const Value<T> actual = value_of(element), expected = wanted(i);
        if (actual == expected)
            return;
        // What is too small for the type to hold may come out as 0.
        const double tiniest = sizeof(T) == 2 ? 0x1p-24 : sizeof(T) == 4 ? FLT_MIN : DBL_MIN;
        const double allowed = tolerance.absolute + tolerance.relative * fabs((double)expected) +
                               (IS_REAL<T> && tolerance.relative > 0 ? tiniest : 0);
        if (allowed > 0 && allowed <= DBL_MAX && is_close(actual, expected, allowed))
            return;
#ifdef WARPSHOP_CPU_MODEL
        heard::wrong_element((const T *)buffer.data + i);
#endif
        const T before = value_before<T>(buffer, i);
        Tally found = one_wrong(i, actual, expected);
        found.allowed = allowed;
        found.unwritten = same_bits(element, before);
        if constexpr (IS_REAL<T>)
            found.added_to = is_close(actual, value_of(before) + expected,
                                      allowed > 0 ? allowed + 1e-6 * fabs(actual) : 0);
        else
            found.added_to = actual == (T)((uint64_t)before + (uint64_t)expected);
        found.not_numbers = found.actual.real != found.actual.real;
        found.worst_error = fabs(found.actual.real - found.expected.real);
        found.top_row_from = i < buffer.cols ? i : NOWHERE;
        found.left_col_from = i % buffer.cols == 0 ? i / buffer.cols : NOWHERE;
        tally.add(found);
    }
};

template <typename T> struct Listed {
    const Value<T> *values;

    ANYWHERE Value<T> operator()(size_t i) const {
        return values[i];
    }
};

// A reference that a loop on the host writes whole: `write(wanted, terms)`.
template <typename T, typename Write> struct HostReference : Reference {
    const Buffer &output;
    Write write;
    mutable Value<T> *h_wanted = nullptr;

    HostReference(const Buffer &buffer, Write loop) : output(buffer), write(loop) {}

    Tally compare(size_t terms, Tolerance tolerance) const override {
        const size_t count = output.count(), bytes = count * sizeof(Value<T>);
        h_wanted = (Value<T> *)trial::host_memory(count, sizeof(Value<T>));
        const auto loop = [&] { write(h_wanted, terms); };
        trial::charge_host([](const void *closure) { (*(decltype(&loop))closure)(); }, &loop);
        Value<T> *d_wanted = h_wanted;
        if (!ON_CPU_MODEL && count) {
            require(cudaMalloc(&d_wanted, bytes));
            backend::copy(d_wanted, h_wanted, bytes);
        }
        const Tally tally = survey(count, Compare<T, Listed<T>>{output, {d_wanted}, tolerance});
        if (d_wanted != h_wanted)
            backend::release(d_wanted);
        return tally;
    }
};

template <typename T, typename Term> struct SumOfTerms {
    Term term;
    size_t terms;
    Value<T> start;

    ANYWHERE Value<T> operator()(size_t i) const {
        Value<T> sum = start;
        for (size_t index = 0; index < terms; index++)
            sum += term(i, index);
        return sum;
    }
};

template <typename T, typename Term> struct AddTerms {
    Term term;

    ANYWHERE void operator()(size_t index, Tally &tally) const {
        const Number number = number_of<Value<T>>(term(0, index));
        tally.total.real += number.real;
        tally.total.whole += number.whole;
    }
};

// A reference that is worked out where the output is, one element at a time: `term(i, index)`.
template <typename T, typename Term> struct DeviceReference : Reference {
    const Buffer &output;
    Term term;

    DeviceReference(const Buffer &buffer, Term each) : output(buffer), term(each) {}

    Tally compare(size_t terms, Tolerance tolerance) const override {
        SumOfTerms<T, Term> sum = {term, terms, 0};
        if (output.count() == 1) { // it may have a billion terms, so they are shared out instead
            const Number total = survey(terms, AddTerms<T, Term>{term}).total;
            sum.start = IS_REAL<T> ? (Value<T>)total.real : (Value<T>)total.whole;
            sum.terms = 0;
        }
        return survey(output.count(), Compare<T, decltype(sum)>{output, sum, tolerance});
    }
};

template <typename T, typename Each> struct OnlyTerm {
    Each each;

    ANYWHERE Value<T> operator()(size_t i, size_t) const {
        return each(i);
    }
};

} // namespace warpshop
