/* A place in a script's shell code, and moving on from it a few bytes at a time. */
#pragma once

#include "script/script.h"

typedef struct {
    const char *delimiter;
    bool indented; /* <<- */
} HereDocument;

typedef struct {
    Script *script;
    size_t at, end;
    int nesting;          /* of quotes and substitutions, which is bounded to protect the stack */
    ShellCommand context; /* what the next command inherits: its depth, condition and so on */
    LIST(HereDocument) awaited;
} ShellReader;

/* The byte `ahead` of the reader, or 0 past its end. */
char shell_peek(const ShellReader *reader, size_t ahead);

/* Moves past `text` if it comes next. */
bool shell_take(ShellReader *reader, const char *text);

/* Moves past a backslash and the line end after it, if they come next. */
bool shell_take_continuation(ShellReader *reader);

/* Moves past blanks, continued lines and a comment, but not past a line's end. */
void shell_skip_blanks(ShellReader *reader);

bool shell_at_word(const ShellReader *reader);

/* The length of a blank to fill in, such as <your program>, at the start of `text`; or 0. */
size_t shell_gap_length(const char *text);

/* As strchr, but never true of the 0 that shell_peek gives at the end. */
bool one_of(char c, const char *set);
