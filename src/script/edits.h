/* Changes to a script, gathered and then made at once. Every other byte stays as it was. */
#pragma once

#include "script/script.h"

typedef struct {
    size_t start, end;
    const char *text;
    size_t order;
} Edit;

typedef LIST(Edit) Edits;

void edit_replace(Edits *edits, size_t start, size_t end, const char *text);

/* Deletes a word or an option, with the blanks before it. */
void edit_delete_word(Edits *edits, const Script *script, Span span);

/* Deletes the lines that a span touches. */
void edit_delete_lines(Edits *edits, const Script *script, Span span);

/* Adds a line, with the script's kind of line end, at the start of another or at the very end. */
void edit_add_line(Edits *edits, const Script *script, size_t at, const char *line);

/* Where the line after the one that holds this byte starts. */
size_t script_next_line(const Script *script, size_t at);

/* Whether only blanks come before the span on its line, and only blanks or a comment after it. */
bool script_stands_alone(const Script *script, Span span);

/* Makes the edits and reads the script again. One that overlaps an earlier one is dropped. */
void edits_apply(Edits edits, Script *script);
