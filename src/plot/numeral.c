#include "plot/numeral.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/unicode.h"

enum { LONGEST_NUMERAL = 64 };

static const char DIGITS[] = "0123456789";

/* The bytes of the thousands separator at `c`, if exactly three digits follow it; else 0. */
static size_t separator_length(const char *c, char mark) {
    const Lookalike *found = lookalike_at(c);
    size_t length = found && found->looks == LOOKS_SPACE
                        ? strlen(found->bytes)
                        : *c == ' ' || *c == (mark == '.' ? ',' : '.');
    return strspn(c + length, DIGITS) == 3 ? length : 0;
}

bool numeral_read(const char *cell, char mark, double *value) {
    char plain[LONGEST_NUMERAL + 1];
    if (strlen(cell) > LONGEST_NUMERAL)
        return false;

    size_t sign = *cell == '-' || *cell == '+', digits = strspn(cell + sign, DIGITS);
    bool may_group = digits >= 1 && digits <= 3 && cell[sign] != '0';
    char *end = mempcpy(plain, cell, sign + digits);
    const char *rest = cell + sign + digits;
    for (size_t skip; may_group && (skip = separator_length(rest, mark)); rest += skip + 3)
        end = mempcpy(end, rest + skip, 3);
    if (*rest == mark) {
        *end++ = '.';
        rest++;
    }
    memcpy(end, rest, strlen(rest) + 1);
    return !rest[strspn(rest, "0123456789eE+-")] && text_to_double(plain, value);
}

bool numeral_is_number(const char *cell) {
    double value;
    return numeral_read(cell, '.', &value) || numeral_read(cell, ',', &value);
}

bool numeral_is_gap(const char *cell) {
    static const char *const gaps[] = {"",    "-",    "--",    "nan", "-nan", "inf",  "-inf",
                                       "n/a", "#n/a", "[n/a]", "na",  "none", "null", "skipped"};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (strcasecmp(cell, gaps[i]) == 0)
            return true;
    return false;
}
