/* The arithmetic of a key's `value`: numbers, + - * / ^, brackets, sqrt, min, max and $N. */
#pragma once

#include "base/status.h"
#include "base/text.h"

/* `groups` holds the text of $1, $2, ... A result that is not finite is no Problem. */
Problem formula_evaluate(const char *formula, Strings groups, double *result);

/* The highest N of any $N in it. */
size_t formula_groups(const char *formula);
