#include "answers/quantity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"

/* If the text starts with the pattern, steps past it and gives its first group. */
static const char *take(const char **text, const char *pattern) {
    Strings groups;
    if (!pattern_find(text_format("^%s *", pattern), *text, &groups))
        return NULL;
    *text += strlen(groups.items[0]);
    return groups.items[1];
}

static double number_without(const char *digits, const char *grouping) {
    return strtod(text_replace(text_join(text_split(digits, grouping), ""), ",", "."), NULL);
}

/* The ways to write digits, tried in order: which marks only group them. */
static const struct {
    const char *pattern, *grouping;
} spellings[] = {
    {"^[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]+)?$", ","},
    {"^[0-9]*[.,]?[0-9]+$", ""},
    {"^[1-9][0-9]{0,2}(\\.[0-9]{3})+(,[0-9]+)?$", "."},
    {"^[1-9][0-9]{0,2}([ _'][0-9]{3})+([.,][0-9]+)?$", " _'"},
};

static double last_digit_of(const char *digits) {
    const char *point = strpbrk(digits, ".,");
    if (point)
        return pow(10, -(double)strlen(point + 1));
    return pow(10, (double)strlen(pattern_group("(0*)$", digits)));
}

static bool read_digits(const char *digits, Quantity *quantity) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!pattern_find(spellings[i].pattern, digits, NULL))
            continue;
        quantity->value = number_without(digits, spellings[i].grouping);
        bool three_after = pattern_find("^[1-9][0-9]{0,2}[.,][0-9]{3}$", digits, NULL);
        /* Nobody writes 4 as 4,000. */
        bool two_readings = three_after && !text_ends(digits, ",000");
        quantity->other = two_readings ? number_without(digits, "") : quantity->value;
        quantity->dot_grouped = three_after && strchr(digits, '.');
        quantity->last_digit =
            last_digit_of(text_join(text_split(digits, spellings[i].grouping), ""));
        return true;
    }
    return false;
}

static void scale(Quantity *quantity, double factor) {
    quantity->value *= factor;
    quantity->other *= factor;
    quantity->last_digit *= fabs(factor);
}

static const struct {
    const char *pattern;
    double factor, other_factor; /* 4k may be 4096 */
} magnitudes[] = {
    {"(k)( |$)", 1e3, 0x1p10},
    {"(m)( |$)", 1e6, 0x1p20},
    {"(hundreds?)( |$)", 1e2, 1e2},
    {"(thousands?)( |$)", 1e3, 1e3},
    {"(millions?|mil|mn)( |$)", 1e6, 1e6},
    {"(billions?|bn)( |$)", 1e9, 1e9},
};

/* What can follow the digits and still be part of the number: 1e6, 3 x 10^6, 2^20, 1/12. */
static void read_scaling(const char **text, Quantity *quantity) {
    const char *part;
    if ((part = take(text, "e([-+]?[0-9]+)")) || (part = take(text, "[x*] *10\\^(-?[0-9]+)")))
        scale(quantity, pow(10, strtod(part, NULL)));
    else if ((part = take(text, "\\^ *(-?[0-9]+)")))
        quantity->other = quantity->value = pow(quantity->value, strtod(part, NULL));
    else if ((part = take(text, "[/:] *([0-9]+(\\.[0-9]+)?)")))
        scale(quantity, 1 / strtod(part, NULL));
}

void quantity_apply_magnitude(Quantity *quantity) {
    for (size_t i = 0; i < COUNT_OF(magnitudes); i++)
        if (take(&quantity->unit, magnitudes[i].pattern)) {
            scale(quantity, magnitudes[i].factor);
            quantity->other *= magnitudes[i].other_factor / magnitudes[i].factor;
        }
}

/* What may come before a number: that it is rough, or what it is the number of. */
static const char LEAD[] =
    "(about|approx(imately|\\.)?|around|roughly|nearly|almost|circa|ca?\\.|~|≈|by |a factor of|"
    "n ?=|line|lane|thread|(exit )?(status|code)|[a-z_]+\\.cuh?:)";

Problem quantity_read(const char *text, Quantity *quantity) {
    if (pattern_find(
            "[<>]|≤|≥|\\+ *($|[^ 0-9])|\\<(more|less|fewer|least|most|over|under|above|below)\\>",
            text, NULL))
        return "give the number itself, not a bound on it";
    const char *rest = text;
    while (take(&rest, LEAD))
        continue;
    const char *sign = take(&rest, "(x|£|€|\\$)");
    bool negative = take(&rest, "(-)");
    const char *digits = take(&rest, "([.,]?[0-9]+([.,_'][0-9]+| [0-9]{3})*)");
    if (!digits)
        return "this needs a number, in digits";
    if (!read_digits(digits, quantity))
        return text_format("'%s' is not one number; write it as 1234.5", digits);
    read_scaling(&rest, quantity);
    scale(quantity, negative ? -1 : 1);
    if (strpbrk(rest, "0123456789"))
        return "give one number, without its working or a range";
    if (pattern_find("^(⁰|¹|²|³|⁴|⁵|⁶|⁷|⁸|⁹|¼|½|¾|squared|cubed|and a )", rest, NULL))
        return "write all of it in plain digits, as 12.5 or 2^20";
    quantity->unit = sign && !*rest ? sign : rest;
    return isfinite(quantity->value) ? NULL : "this is not a finite number";
}

#define PER_SECOND "( ?/ ?s(ec|econd)?|ps| (per|a) second| s-1)"
#define BYTES "(i?)(b|bytes?)"
#define OPERATIONS "(flops?|(floating.point )?op(eration)?s?)"

/* Where `prefixed`, the first group is k, m, g or t, and the second is the i of GiB. */
static const struct {
    const char *pattern, *measures;
    double size;
    bool prefixed;
} units[] = {
    {"([kmgt]?)()" OPERATIONS "( ?/ ?| per | a )(b|byte)", "intensity", 1, true},
    {"([kmgt]?)" BYTES PER_SECOND, "bandwidth", 1, true},
    {"([kmgt]?)()" OPERATIONS PER_SECOND "?", "arithmetic", 1, true},
    {"([kmgt]?)" BYTES, "memory", 1, true},
    {"([kmgt])(i?)(ig|igs|eg|egs)?", "memory", 1, true},
    {"ns|nanoseconds?", "time", 1e-9, false},
    {"us|µs|μs|microseconds?", "time", 1e-6, false},
    {"ms|msec|milliseconds?", "time", 1e-3, false},
    {"s|secs?|seconds?", "time", 1, false},
    {"mins?|minutes?", "time", 60, false},
    {"h|hrs?|hours?", "time", 3600, false},
    {"p|pence|penny|cents?", "money", 0.01, false},
    {"£|€|\\$|pounds?|euros?|dollars?|gbp|eur|usd", "money", 1, false},
    {"%|per ?cent|pct", "proportion", 0.01, false},
    {"x|times|-?fold", "proportion", 1, false},
};

static const char *with_short_prefixes(const char *words) {
    static const char *const prefixes[][2] = {{"kilo", "k"},  {"mega", "m"},  {"giga", "g"},
                                              {"tera", "t"},  {"kibi", "ki"}, {"mebi", "mi"},
                                              {"gibi", "gi"}, {"tebi", "ti"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        words = text_replace(words, prefixes[i][0], prefixes[i][1]);
    return words;
}

bool unit_find(const char *words, Unit *unit) {
    words = with_short_prefixes(words);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        Strings groups;
        if (!pattern_find(text_format("^(%s)([ ,/]|$)", units[i].pattern), words, &groups))
            continue;
        *unit = (Unit){units[i].measures, units[i].size, units[i].size};
        if (units[i].prefixed && *groups.items[2]) {
            static const char prefixes[] = "kmgt";
            double steps = (double)(strchr(prefixes, *groups.items[2]) - prefixes + 1);
            unit->size = pow(*groups.items[3] ? 1024 : 1000, steps);
            unit->binary_size =
                text_equal(unit->measures, "memory") ? pow(1024, steps) : unit->size;
        }
        return true;
    }
    return false;
}
