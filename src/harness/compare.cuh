// Comparing results with a reference.
#pragma once

#include <math.h>
#include <stdio.h>

// Every comparison with NaN is false. Asking "is it close?" therefore fails a NaN, where asking
// "is it too far?" would pass it.
__host__ __device__ static inline bool is_close(double actual, double expected, double tolerance) {
    return fabs(actual - expected) <= tolerance;
}

// Whether every actual[i] is within `tolerance` of expected(i), a function such as
// [&](size_t i) { return (double)a[i] + b[i]; }. If not, it prints a FAILED line.
template <typename Real, typename Reference>
static bool all_close(const char *what, const Real *actual, size_t count, Reference expected,
                      double tolerance) {
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_close(actual[i], expected(i), tolerance) && wrong++ == 0)
            first = i;
    if (wrong)
        printf("FAILED %s: %zu of %zu elements are wrong; element %zu is %.9g, not %.9g\n", what,
               wrong, count, first, (double)actual[first], (double)expected(first));
    return wrong == 0;
}
