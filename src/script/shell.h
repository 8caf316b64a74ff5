/* The shell's part of a script: enough of Bash's grammar to find every simple command. */
#pragma once

#include "script/script.h"

/* Sets the script's commands, comments and anything left unclosed. */
void shell_read(Script *script);

/* The length of a blank to fill in, such as <your program>, at the start of `text`; or 0. */
size_t shell_gap_length(const char *text);

/* The rest is shared by the two halves of the reader, which call each other for $(...). */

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

/* Moves past blanks, continued lines and a comment, but not past a line's end. */
void shell_skip_blanks(ShellReader *reader);

bool shell_at_word(const ShellReader *reader);
Word shell_word(ShellReader *reader);

/* Moves from an opening bracket to just past its partner. */
void shell_skip_brackets(ShellReader *reader);

/* Reads commands to the reader's end or, if `bracketed`, to a ) that closes none of their own.
 * Returns whether it found that. */
bool shell_commands(ShellReader *reader, bool bracketed);
