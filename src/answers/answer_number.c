/* Answers that are numbers: plain ones, memory, ratios and percentages. */
#include <math.h>
#include <string.h>

#include "answers/answer.h"
#include "answers/quantity.h"
#include "base/pattern.h"

static bool near(double value, const Expected *expected) {
    double rounding = 1e-9 * fabs(expected->number);
    return fabs(value - expected->number) <= expected->tolerance + rounding;
}

static bool is_count(const Expected *expected) {
    return !expected->tolerance && expected->number == rint(expected->number);
}

/* What the typed number may have to be multiplied by. */
typedef struct {
    size_t count;
    double items[3];
} Factors;

static Match match_scaled(const Quantity *typed, Factors factors, const Expected *expected) {
    Match match = {0};
    LIST_EACH (factor, factors) {
        double value = typed->value * *factor;
        if (near(value, expected) || near(typed->other * *factor, expected))
            return (Match){.right = true};
        if (typed->dot_grouped && near(value * 1000, expected))
            match.cause = "a dot is read as the decimal point; write thousands without one";
        else if (value && !is_count(expected) &&
                 fabs(value - expected->number) <= typed->last_digit * *factor / 2)
            match.cause = "that is rounded too far; give another digit";
    }
    return match;
}

/* `bare` holds the factors for a number that has no unit. */
static Match match_in(const char *typed, const char *unit_name, Factors bare,
                      const Expected *expected) {
    Quantity quantity;
    Problem problem = quantity_read(typed, &quantity);
    if (problem)
        return (Match){.cause = problem};
    Unit given, wanted;
    bool converts = unit_name && unit_find(text_lower(unit_name), &wanted);
    /* For memory, as in --mem=8000M, a k or an M is the unit. */
    if (!converts || !text_equal(wanted.measures, "memory"))
        quantity_apply_magnitude(&quantity);
    /* A number with no unit may be "12 threads" or "12 times", but not "12 bytes" or "12%". */
    if (!converts && unit_find(quantity.unit, &given) &&
        !(text_equal(given.measures, "proportion") && given.size == 1))
        return (Match){.cause = text_format("give the number alone, not in '%s'", quantity.unit)};
    if (!converts || !*quantity.unit)
        return match_scaled(&quantity, bare, expected);
    if (!unit_find(quantity.unit, &given) || !text_equal(given.measures, wanted.measures))
        return (Match){.cause = text_format("'%s' is not a unit of %s; give it in %s",
                                            quantity.unit, wanted.measures, unit_name)};
    Factors factors = {2, {given.size / wanted.size, given.binary_size / wanted.binary_size}};
    return match_scaled(&quantity, factors, expected);
}

Match match_number(const char *typed, const Expected *expected) {
    return match_in(typed, expected->unit, (Factors){1, {1}}, expected);
}

Match match_memory(const char *typed, const Expected *expected) {
    /* Without a unit, 97887 can only be MiB, and 96 only GiB or GB. */
    return match_in(typed, "MiB", (Factors){3, {1, 1024, 1e9 / 0x1p20}}, expected);
}

Match match_ratio(const char *typed, const Expected *expected) {
    if (pattern_find("slower|worse|% (faster|quicker)", typed, NULL))
        return (Match){.cause = "give the ratio that the question asks for, as a plain number"};
    return match_in(typed, "times", (Factors){1, {1}}, expected);
}

Match match_percent(const char *typed, const Expected *expected) {
    bool may_be_fraction = pattern_find("^[^0-9]*0?[.,][0-9]+$|/", typed, NULL);
    return match_in(typed, "per cent", (Factors){may_be_fraction ? 2 : 1, {1, 100}}, expected);
}
