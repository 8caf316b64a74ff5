/* Strings. Results are new strings in the pool; arguments are never changed. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/pool.h"

#define PRINTF_LIKE(index) __attribute__((format(printf, (index), (index) + 1)))

/* Once it has an item, `items` ends with NULL and can serve as an argument list. */
typedef LIST(const char *) Strings;

char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *text_vformat(const char *format, va_list arguments) __attribute__((returns_nonnull));
char *text_copy(const char *text);
char *text_slice(const char *start, size_t length);

/* Without blanks and line ends at either end. Unicode's spaces and invisible marks count too. */
char *text_trim(const char *text);

/* With one plain space for each run of those blanks inside it, and no invisible marks. */
char *text_single_spaced(const char *text);

/* With the plain form of each of unicode.h's look-alikes. */
char *text_plain(const char *text);

char *text_lower(const char *text);
char *text_replace(const char *text, const char *old, const char *replacement);

/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);

/* The pieces between any of the separators, without empty ones. */
Strings text_split(const char *text, const char *separators);

/* With LF in place of each CRLF or CR. */
char *text_unix_lines(const char *text);

/* Every line, empty ones too, without its LF or CRLF. */
Strings text_lines(const char *text);
char *text_join(Strings parts, const char *separator);
bool strings_contain(Strings list, const char *text);

/* Adds the items of a NULL-ended array, such as WORDS("a", "b"). */
void strings_add_all(Strings *list, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The whole text as a decimal integer or a finite number. */
bool text_to_long(const char *text, long *value);
bool text_to_double(const char *text, double *value);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *text_nearest(const char *word, Strings candidates);

/* Safe for a terminal: control characters other than LF and tab, direction overrides and
 * invalid UTF-8 become \xNN. */
char *text_printable(const char *text);

/* The characters in UTF-8 text, for lining up columns. */
int text_width(const char *text);

/* As lines of at most that width, broken at blanks where there are any, each indented as the first.
 */
Strings text_wrap(const char *text, int width);

/* As one word of a shell command, quoted only where needed. */
char *text_shell_word(const char *text);

/* As one quoted cell of a CSV file, trimmed and printable. A spreadsheet would run a cell that
 * starts like a formula, so such a one gets a ' first. */
char *text_csv_cell(const char *text);

/* Builds a string with stdio: text_open(&buffer); fprintf(buffer.stream, ...); text_close(). */
typedef struct {
    FILE *stream;
    char *data;
    size_t size;
} TextBuffer;

void text_open(TextBuffer *buffer);
char *text_close(TextBuffer *buffer);
