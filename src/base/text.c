#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

char *text_vformat(const char *format, va_list arguments) {
    char *made;
    int length = vasprintf(&made, format, arguments);
    if (length < 0)
        abort();
    char *text = text_slice(made, length);
    free(made);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

char *text_slice(const char *start, size_t length) {
    return memcpy(pool_alloc(length + 1), start, length);
}

char *text_copy(const char *text) {
    return text_slice(text, strlen(text));
}

/* The bytes in the character at `c` if it draws nothing, else 0. */
static size_t blank_length(const char *c) {
    const Lookalike *found = lookalike_at(c);
    return lookalike_is_blank(found) ? strlen(found->bytes) : isspace((unsigned char)*c) != 0;
}

char *text_trim(const char *text) {
    for (size_t blank; (blank = blank_length(text));)
        text += blank;
    const char *end = text;
    for (const char *c = text; *c;) {
        size_t blank = blank_length(c);
        c += blank ? blank : 1;
        end = blank ? end : c;
    }
    return text_slice(text, end - text);
}

/* No plain form is longer than what it stands for. */
static char *made_plain(const char *text, bool blanks_only) {
    char *plain = pool_alloc(strlen(text) + 1), *end = plain;
    while (*text) {
        const Lookalike *found = lookalike_at(text);
        if (found && (!blanks_only || lookalike_is_blank(found))) {
            end = stpcpy(end, found->plain);
            text += strlen(found->bytes);
        } else {
            *end++ = *text++;
        }
    }
    return plain;
}

char *text_plain(const char *text) {
    return made_plain(text, false);
}

char *text_single_spaced(const char *text) {
    return text_join(text_split(made_plain(text, true), " \t"), " ");
}

char *text_lower(const char *text) {
    char *lower = text_copy(text);
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

char *text_replace(const char *text, const char *old, const char *replacement) {
    TextBuffer buffer;
    text_open(&buffer);
    for (const char *found; *old && (found = strstr(text, old)); text = found + strlen(old)) {
        fwrite(text, 1, found - text, buffer.stream);
        fputs(replacement, buffer.stream);
    }
    fputs(text, buffer.stream);
    return text_close(&buffer);
}

bool text_equal(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix) {
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal(text + length - suffix_length, suffix);
}

Strings text_split(const char *text, const char *separators) {
    Strings pieces = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        LIST_ADD(&pieces, text_slice(text, length));
        text += length;
    }
    return pieces;
}

char *text_unix_lines(const char *text) {
    return text_replace(text_replace(text, "\r\n", "\n"), "\r", "\n");
}

Strings text_lines(const char *text) {
    Strings lines = {0};
    while (*text) {
        const char *end = strchrnul(text, '\n');
        LIST_ADD(&lines, text_slice(text, end - text - (end > text && end[-1] == '\r')));
        text = *end ? end + 1 : end;
    }
    return lines;
}

char *text_join(Strings parts, const char *separator) {
    size_t length = 0;
    LIST_EACH (part, parts)
        length += strlen(separator) + strlen(*part);
    char *text = pool_alloc(length + 1), *end = text;
    LIST_EACH (part, parts)
        end = stpcpy(stpcpy(end, part > parts.items ? separator : ""), *part);
    return text;
}

bool strings_contain(Strings list, const char *text) {
    LIST_EACH (item, list)
        if (text_equal(*item, text))
            return true;
    return false;
}

void strings_add_all(Strings *list, const char *const *words) {
    for (; words && *words; words++)
        LIST_ADD(list, *words);
}

bool text_to_long(const char *text, long *value) {
    char *end;
    errno = 0;
    *value = strtol(text, &end, 10);
    return end != text && !*end && !errno;
}

bool text_to_double(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

enum { LONGEST_WORD_COMPARED = 63 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, one each. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    size_t cost[LONGEST_WORD_COMPARED + 1][LONGEST_WORD_COMPARED + 1] = {{0}};
    if (rows > LONGEST_WORD_COMPARED || columns > LONGEST_WORD_COMPARED)
        return rows + columns;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, Strings candidates) {
    const char *nearest = NULL, *lower = text_lower(word);
    size_t too_far = smaller(strlen(word) / 3, 3) + 1;
    LIST_EACH (candidate, candidates) {
        size_t distance = edit_distance(lower, text_lower(*candidate));
        if (distance < too_far) {
            nearest = *candidate;
            too_far = distance;
        }
    }
    return nearest;
}

/* The bytes in the character at `c` if a terminal would only draw it, else 0. */
static size_t printable_length(const unsigned char *c) {
    static const unsigned lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    if (*c < 0xc0)
        return isprint(*c) || *c == '\n' || *c == '\t';
    size_t length = *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : 4;
    unsigned code = *c & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3f);
    }
    bool valid = code >= lowest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return valid && !reorders ? length : 0;
}

char *text_printable(const char *text) {
    TextBuffer buffer;
    text_open(&buffer);
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        size_t length = printable_length(c);
        if (length)
            c += fwrite(c, 1, length, buffer.stream);
        else
            fprintf(buffer.stream, "\\x%02x", *c++);
    }
    return text_close(&buffer);
}

int text_width(const char *text) {
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

Strings text_wrap(const char *text, int width) {
    Strings lines = {0};
    int indent = 0, own_indent = (int)strspn(text, " ") % (width / 2);
    do {
        const char *end = text, *blank = NULL;
        for (int taken = indent; *end && taken < width; taken++) {
            do
                end++;
            while ((*end & 0xC0) == 0x80);
            blank = *end == ' ' && end[-1] != ' ' ? end : blank;
        }
        end = *end && blank ? blank : end;
        LIST_ADD(&lines, text_format("%*s%.*s", indent, "", (int)(end - text), text));
        text = end + strspn(end, " ");
        indent = own_indent;
    } while (*text);
    return lines;
}

char *text_shell_word(const char *text) {
    bool plain = *text;
    for (const char *c = text; *c; c++)
        plain &= isalnum((unsigned char)*c) || strchr("%+,-./:=@_", *c);
    return plain ? text_copy(text) : text_format("'%s'", text_replace(text, "'", "'\\''"));
}

char *text_csv_cell(const char *text) {
    const char *plain = text_printable(text_trim(text));
    return text_format("\"%s%s\"", *plain && strchr("=+-@", *plain) ? "'" : "",
                       text_replace(plain, "\"", "\"\""));
}

void text_open(TextBuffer *buffer) {
    buffer->stream = open_memstream(&buffer->data, &buffer->size);
    if (!buffer->stream)
        abort();
}

char *text_close(TextBuffer *buffer) {
    fclose(buffer->stream);
    char *text = text_slice(buffer->data, buffer->size);
    free(buffer->data);
    return buffer->data = text;
}
