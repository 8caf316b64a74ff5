#include "plot/columns.h"

#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "plot/numeral.h"

static bool is_value(const char *word) {
    return isdigit((unsigned char)*word) || numeral_is_number(word) || numeral_is_gap(word);
}

/* A name of any number of words, then values. None for prose, such as "devices: 2". */
static Strings row_cells(const char *line) {
    Strings words = text_split(line, " \t"), cells = {0};
    size_t first = words.count;
    while (first && is_value(words.items[first - 1]))
        first--;
    if (words.count < 2 || (first == words.count && !is_value(words.items[0])))
        return cells;
    if (!first || is_value(words.items[0]))
        return words;
    LIST_ADD(&cells, text_join((Strings){words.items, first}, " "));
    if (pattern_find("[:=]( |$)", cells.items[0], NULL))
        return (Strings){0};
    strings_add_all(&cells, words.items + first);
    return cells;
}

/* A name can hold a space where commas or wider gaps part the names. None if no way fits, and
 * for prose. */
static Strings header_cells(const char *line, size_t count) {
    const char *names = text_trim(line + (*line == '#'));
    const Strings ways[] = {text_split(names, ",;"),
                            text_split(text_replace(names, "  ", "\t"), "\t"),
                            text_split(names, " \t")};
    if (pattern_find("[:=]|(^| )[0-9.]+( |$)", names, NULL))
        return (Strings){0};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        if (ways[i].count == count)
            return ways[i];
    return (Strings){0};
}

/* Whether the line leaves a table whole: so prose that happens to end in a number starts none. */
static bool fits_table(const char *line) {
    return !line || !*line || *line == '#' || row_cells(line).count;
}

/* The header is the line of text above the row, or one of the comments in between. */
static void tab_headers(const char **first, const char **row, size_t count) {
    for (bool is_text = false; !is_text && row-- > first;) {
        is_text = **row && **row != '#';
        Strings names = header_cells(*row, count);
        if (names.count)
            *row = text_format("%s%s", is_text ? "" : "# ", text_join(names, "\t"));
    }
}

const char *columns_tabbed(const char *text) {
    Strings lines = text_lines(text_unix_lines(text));
    LIST_EACH (line, lines)
        *line = pattern_find("^[-= ]{4,}$", *line, NULL) ? "" : text_trim(*line);
    const char **after_row = lines.items;
    LIST_EACH (line, lines) {
        bool switched_off = text_starts(*line, "# ");
        Strings cells = row_cells(*line + switched_off);
        if (!cells.count)
            continue;
        if (fits_table(line[1]))
            tab_headers(after_row, line, cells.count);
        *line = text_format("%s%s", switched_off ? "# " : "", text_join(cells, "\t"));
        after_row = line + 1;
    }
    return text_join(lines, "\n");
}
