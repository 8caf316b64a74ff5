#include "plot/records.h"

#include <string.h>

#include "base/pattern.h"
#include "base/unicode.h"

enum { LONGEST_QUOTED_CELL = 1000 };

static bool ends_cell(char c, char separator) {
    return c == separator || c == '\n' || c == '\0';
}

/* The end of the cell that the quote at `open` starts, or NULL if it encloses none. */
static const char *quoted_cell_end(const char *open, char separator) {
    for (const char *c = open + 1; *c && c - open < LONGEST_QUOTED_CELL; c++) {
        if (*c != '"' || *++c == '"')
            continue;
        c += strspn(c, " ");
        return ends_cell(*c, separator) ? c : NULL;
    }
    return NULL;
}

/* Reads the cell at *cursor, and leaves *cursor on the character that ends it. */
static const char *read_cell(const char **cursor, char separator, long *line) {
    const char *start = *cursor + strspn(*cursor, " ");
    const char *quoted_end = *start == '"' ? quoted_cell_end(start, separator) : NULL;
    *cursor = quoted_end ? quoted_end : start + strcspn(start, (char[]){separator, '\n', '\0'});
    if (*cursor == start)
        return "";

    char *cell = text_slice(start, *cursor - start);
    for (char *c = cell; (c = strpbrk(c, "\n\t")); *c = ' ')
        *line += *c == '\n';
    if (quoted_end) {
        *strrchr(cell, '"') = '\0';
        cell = text_replace(cell + 1, "\"\"", "\"");
    }
    return text_trim(cell);
}

/* A spreadsheet's errors, such as #DIV/0! and #N/A, are cells. */
static bool is_comment(const char *cell) {
    return cell[0] == '#' && !pattern_find("^#(N/A|[A-Z/0]+[!?])$", cell, NULL);
}

Records records_split(const char *text, char separator) {
    Records records = {0};
    const char *cursor = text_unix_lines(text);
    for (long line = 1; *cursor; line++, cursor += *cursor == '\n') {
        cursor += byte_order_mark_length(cursor);
        Record record = {.line = line};
        bool quoted = cursor[strspn(cursor, " ")] == '"';
        LIST_ADD(&record.cells, read_cell(&cursor, separator, &line));
        while (*cursor == separator) {
            cursor++;
            LIST_ADD(&record.cells, read_cell(&cursor, separator, &line));
        }
        record.width = record.cells.count;
        while (record.cells.count && !*record.cells.items[record.cells.count - 1])
            record.cells.items[--record.cells.count] = NULL;
        if (!record.cells.count)
            continue;
        record.is_comment = !quoted && is_comment(record.cells.items[0]);
        LIST_ADD(&records, record);
    }
    return records;
}
