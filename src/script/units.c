#include "script/units.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* Each form, with N for a number, and the seconds that each number counts. */
static const struct {
    const char *form;
    long weights[4];
} time_forms[] = {
    {"N", {MINUTE}},
    {"N:N", {MINUTE, 1}},
    {"N:N:N", {HOUR, MINUTE, 1}},
    {"N-", {DAY}},
    {"N-N", {DAY, HOUR}},
    {"N-N:N", {DAY, HOUR, MINUTE}},
    {"N-N:N:N", {DAY, HOUR, MINUTE, 1}},
};

/* The digits at *text, which moves past them. A huge number is held where sums cannot overflow. */
static long take_number(const char **text) {
    char *end;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number > INT_MAX ? INT_MAX : number;
}

static bool fits_form(const char *text, const char *form, const long *weights, long *seconds) {
    *seconds = 0;
    for (; *form; form++) {
        if (*form == 'N' && isdigit((unsigned char)*text))
            *seconds += take_number(&text) * *weights++;
        else if (*form == 'N' || *form != *text++)
            return false;
    }
    return !*text;
}

bool units_seconds(const char *text, long *seconds) {
    for (size_t i = 0; i < COUNT_OF(time_forms); i++)
        if (fits_form(text, time_forms[i].form, time_forms[i].weights, seconds))
            return true;
    *seconds = LONG_MAX;
    return !strcasecmp(text, "UNLIMITED") || !strcasecmp(text, "INFINITE") || !strcmp(text, "-1");
}

const char *units_time(long seconds) {
    return text_format("%s%02ld:%02ld:%02ld",
                       seconds >= DAY ? text_format("%ld-", seconds / DAY) : "",
                       seconds % DAY / HOUR, seconds % HOUR / MINUTE, seconds % MINUTE);
}

bool units_megabytes(const char *text, long *megabytes) {
    text += strspn(text, " \t");
    text += *text == '+';
    if (!isdigit((unsigned char)*text))
        return false;
    long number = take_number(&text);
    static const char units[] = "kmgt";
    const char *rest = *text ? text_lower(text) : "m";
    const char *unit = strchr(units, rest[0]);
    if (!unit || (rest[1] && !text_equal(rest + 1, "b")))
        return false;
    *megabytes = *unit == 'k' ? (number + 1023) / 1024 : number << 10 * (unit - units - 1);
    return true;
}
