/* POSIX extended regular expressions, where ^ and $ match at each line and . stops at its end. */
#pragma once

#include "base/status.h"
#include "base/text.h"

/* Patterns that come from a file are checked when it is read; an invalid one matches nothing. */
Problem pattern_check(const char *pattern);

/* Whether it matches. `groups`, if given, gets the whole match and then each ( ), "" if unused. */
bool pattern_find(const char *pattern, const char *text, Strings *groups);

/* What the pattern's first ( ) matches, or NULL if the pattern is not found. */
const char *pattern_group(const char *pattern, const char *text);

/* The text from the end of the line in which the first match ends, or NULL if there is none. */
const char *pattern_after(const char *pattern, const char *text);
