/* How the catalogue writes a message. Regular expressions would be too slow for a log of gigabytes.
 *
 *     {a|b}   either, nested at will      ...   any text        ^ $   the line's start and end
 *     <n>     digits                      <word>  a word or path        <name>  the same, and kept
 *     <text>  the rest of the line, kept
 *
 * Case and the kind of quote do not matter, and a match never starts or ends inside a word. ^ also
 * matches after labels, ranks and times, such as "0: " and "[rank1]: ". */
#pragma once

#include "base/status.h"
#include "base/text.h"
#include "explain/lines.h"

typedef struct {
    const char *start;
    size_t length;
} Slice;

/* Adds one compiled form for each choice among the {a|b}. */
Problem spelling_compile(const char *spelling, Strings *forms);

/* The two longest fixed texts in a form, which every line that matches holds. With one, both are
 * it. */
void spelling_keys(const char *form, Slice *longest, Slice *second);

/* On a match, `name` is what <name> or <text> stood for, or empty. */
bool spelling_matches(const char *form, const Line *line, Slice *name);
