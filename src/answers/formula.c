#include "answers/formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *next;
    Strings groups;
    Problem problem;
} Reader;

static double sum(Reader *reader);

static bool take(Reader *reader, const char *word) {
    reader->next += strspn(reader->next, " \t");
    if (reader->problem || !text_starts(reader->next, word))
        return false;
    reader->next += strlen(word);
    return true;
}

static double give_up(Reader *reader, const char *expected) {
    if (!reader->problem)
        reader->problem = text_format("expected %s at '%s'", expected, reader->next);
    return NAN;
}

static double closed(Reader *reader, double value) {
    return take(reader, ")") ? value : give_up(reader, "a )");
}

static double extreme(Reader *reader, double (*pick)(double, double)) {
    double value = sum(reader);
    while (take(reader, ","))
        value = pick(value, sum(reader));
    return closed(reader, value);
}

static double group(Reader *reader) {
    char *end;
    size_t index = strtoul(reader->next, &end, 10);
    double value;
    if (index < 1 || index > reader->groups.count)
        return give_up(reader, "the number of a ( ) group");
    reader->next = end;
    return text_to_double(text_trim(reader->groups.items[index - 1]), &value) ? value : NAN;
}

static double operand(Reader *reader) {
    if (take(reader, "("))
        return closed(reader, sum(reader));
    if (take(reader, "sqrt("))
        return sqrt(closed(reader, sum(reader)));
    if (take(reader, "min("))
        return extreme(reader, fmin);
    if (take(reader, "max("))
        return extreme(reader, fmax);
    if (take(reader, "$"))
        return group(reader);
    if (!isdigit((unsigned char)*reader->next) && *reader->next != '.')
        return give_up(reader, "a number");
    char *end;
    double value = strtod(reader->next, &end);
    reader->next = end;
    return value;
}

static double power(Reader *reader) {
    if (take(reader, "-"))
        return -power(reader);
    double base = operand(reader);
    return take(reader, "^") ? pow(base, power(reader)) : base;
}

static double product(Reader *reader) {
    for (double value = power(reader);;) {
        if (take(reader, "*"))
            value *= power(reader);
        else if (take(reader, "/"))
            value /= power(reader);
        else
            return value;
    }
}

static double sum(Reader *reader) {
    for (double value = product(reader);;) {
        if (take(reader, "+"))
            value += product(reader);
        else if (take(reader, "-"))
            value -= product(reader);
        else
            return value;
    }
}

Problem formula_evaluate(const char *formula, Strings groups, double *result) {
    Reader reader = {formula, groups, NULL};
    *result = sum(&reader);
    if (*reader.next)
        give_up(&reader, "an operator");
    return reader.problem;
}

size_t formula_groups(const char *formula) {
    size_t highest = 0;
    while ((formula = strchr(formula, '$'))) {
        size_t index = strtoul(++formula, NULL, 10);
        highest = index > highest ? index : highest;
    }
    return highest;
}
