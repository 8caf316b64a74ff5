#include "plot/table.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "plot/columns.h"
#include "plot/numeral.h"

enum { MOST_COLUMNS = 100 };

/* Far beyond any measurement, and far enough inside a double that a chart's arithmetic is safe. */
static const double LARGEST = 1e100;

const char *table_cell(const Record *row, size_t column) {
    return column < row->cells.count ? row->cells.items[column] : "";
}

static size_t count_cells(const Record *row, bool (*is_wanted)(const char *cell)) {
    size_t count = 0;
    LIST_EACH (cell, row->cells)
        count += is_wanted(*cell);
    return count;
}

static bool is_filled(const char *cell) {
    return *cell;
}

static bool starts_with_number(const Record *row) {
    LIST_EACH (cell, row->cells)
        if (is_filled(*cell))
            return numeral_is_number(*cell);
    return false;
}

static bool is_data(const Record *row) {
    return row->cells.count >= 2 && count_cells(row, numeral_is_number) > 0;
}

/* A row with no number to draw, which is still no header: "512,", "naive,n/a", "naive,12 ms". */
static bool is_flawed(const Record *row, const Record *header) {
    if (is_data(row) || row->width < 2 || row->width != header->width ||
        numeral_is_gap(row->cells.items[0]))
        return false;
    for (size_t i = 1; i < row->cells.count; i++)
        if (!numeral_is_gap(row->cells.items[i]) &&
            !pattern_find("^#.*[!?]$|^[0-9][0-9.,]* ?[^ 0-9.,]{1,4}$", row->cells.items[i], NULL))
            return false;
    return true;
}

/* Series can be named by numbers, as in "n,128,256". The rows below such a header show what it
 * is, by starting with a number where it does not. */
static bool is_header(const Record *row, const Record *next) {
    if (count_cells(row, is_filled) < 2 || starts_with_number(row) || !is_data(next))
        return false;
    return !is_data(row) || (starts_with_number(next) && !numeral_is_gap(row->cells.items[0]));
}

static bool same_cells(const Record *a, const Record *b) {
    size_t same = 0;
    while (same < a->cells.count && text_equal(a->cells.items[same], table_cell(b, same)))
        same++;
    return same == a->cells.count && same == b->cells.count;
}

/* A row straight after another of its kind belongs even if it is malformed, so that it is reported.
 * One that follows other text must have the table's shape. */
static bool continues(const Table *table, const Record *row, bool follows_row) {
    bool same_start = starts_with_number(row) == starts_with_number(table->rows.items);
    bool same_width = row->cells.count == table->header.cells.count;
    if (!is_data(row))
        return follows_row && same_start && is_flawed(row, &table->header);
    return follows_row ? same_start || same_width : same_start && same_width;
}

/* Whether rows[0] starts another table, and is not a stray line inside this one. */
static bool starts_another(const Table *table, const Record *rows, bool follows_row) {
    if (!is_header(&rows[0], &rows[1]) || same_cells(&rows[0], &table->header))
        return false;
    if (rows[0].line == rows[-1].line + 1 && is_flawed(&rows[0], &table->header))
        return false;
    bool adjoins = follows_row && rows[0].line == rows[-1].line + 1;
    return !adjoins || !continues(table, &rows[1], false);
}

/* Whether a line that is not drawn was probably meant to be, unlike a job's other lines. */
static bool seems_a_row(const Table *table, const Record *row, bool follows_row) {
    return (follows_row && row->cells.count == table->header.cells.count) ||
           is_flawed(row, &table->header) ||
           pattern_find("^[0-9][-+0-9eE.,; ]*$", text_join(row->cells, " "), NULL);
}

/* Adds the rows after the table's first, and returns the first record that is not the table's. */
static const Record *read_rows(Table *table, const Record *row, const Record *end) {
    for (bool follows_row = true; row < end; row++) {
        if (row + 1 < end && starts_another(table, row, follows_row))
            break;
        bool repeats_header = same_cells(row, &table->header);
        bool belongs = !repeats_header && continues(table, row, follows_row);
        if (belongs)
            LIST_ADD(&table->rows, *row);
        else if (!repeats_header && seems_a_row(table, row, follows_row))
            LIST_ADD(&table->skipped, *row);
        follows_row = belongs || repeats_header;
    }
    return row;
}

/* A row of units under a header has no name in its first column, or has a unit in brackets. */
static bool is_units(const Record *row) {
    const char *first = row->cells.items[0];
    return !is_data(row) && (numeral_is_gap(first) || strchr("([", *first));
}

static Record with_units(const Record *header, const Record *units) {
    Record joined = {.width = header->width, .line = header->line};
    for (size_t i = 0; i < header->cells.count; i++) {
        const char *name = table_cell(header, i), *unit = table_cell(units, i);
        LIST_ADD(&joined.cells, numeral_is_gap(unit) ? name : text_format("%s %s", name, unit));
    }
    return joined;
}

/* The first row of numbers under `row`, past any flawed ones; NULL if `row` is no header. */
static const Record *numbers_under(const Record *row, const Record *end) {
    const Record *next = row + 1;
    while (next < end && !is_flawed(row, row) && is_flawed(next, row))
        next++;
    return next < end && is_header(row, next) ? next : NULL;
}

static Record without_hash(Record row) {
    Strings cells = {0};
    strings_add_all(&cells, row.cells.items);
    const char *first = text_trim(cells.items[0] + strspn(cells.items[0], "#"));
    cells.items[0] = *first ? first : cells.items[0];
    return (Record){.cells = cells, .width = row.width, .line = row.line};
}

/* As "#1 naive,12", which among rows that start with numbers would be one that is switched off. */
static bool is_named_row(const Record *row, bool numbered) {
    return !numbered && is_data(row) && pattern_find("^#[0-9]", row->cells.items[0], NULL);
}

/* The comment that names the columns of the row below them all; NULL if none could, or several. */
static const Record *header_among(const Record *comment, const Record *row) {
    const Record *found = NULL;
    for (; comment < row; comment++) {
        const Record bare = without_hash(*comment);
        if (bare.cells.count != row->cells.count || !is_header(&bare, row))
            continue;
        if (found)
            return NULL;
        found = comment;
    }
    return found;
}

/* A line that starts with # can be a comment, numpy's header "# n,ms", a named row, or a row that
 * is switched off. The last kind goes to `switched_off`. */
static Records without_comments(Records all, Records *switched_off) {
    Records kept = {0};
    const Record *end = all.items + all.count, *plain = all.items, *header = NULL;
    bool numbered = false, under_comment = false; /* of the table that has been reached */
    LIST_EACH (row, all) {
        if (row >= plain) {
            for (plain = row; plain < end && plain->is_comment;)
                plain++;
            numbered = plain < end && is_data(plain) ? starts_with_number(plain) : numbered;
            const Record *below = row;
            while (below < plain && !is_named_row(below, numbered))
                below++;
            header = below < end ? header_among(row, below) : NULL;
        }
        bool in_table = kept.count && kept.items[kept.count - 1].cells.count == row->cells.count;
        if (!row->is_comment || is_named_row(row, numbered)) {
            under_comment = under_comment && is_data(row);
            LIST_ADD(&kept, *row);
        } else if (row == header && (!in_table || (under_comment && !is_data(row)))) {
            under_comment = true;
            LIST_ADD(&kept, without_hash(*row));
        } else if (in_table && is_data(row)) {
            LIST_ADD(switched_off, *row);
        }
    }
    return kept;
}

static void note_switched_off(Tables tables, Records rows) {
    Table *table = tables.items;
    LIST_EACH (row, rows) {
        while (table && table + 1 < tables.items + tables.count && table[1].header.line < row->line)
            table++;
        if (table && row->line > table->header.line &&
            row->cells.count == table->header.cells.count)
            LIST_ADD(&table->skipped, *row);
    }
}

static Tables find_tables(const char *path, const char *text, char separator) {
    Records switched_off = {0};
    bool spaced = separator == ' ';
    Records records = without_comments(
        records_split(spaced ? columns_tabbed(text) : text, spaced ? '\t' : separator),
        &switched_off);
    Tables tables = {0};
    for (size_t i = 0; i < records.count;) {
        const Record *row = &records.items[i], *end = records.items + records.count;
        const Record *numbers = numbers_under(row, end);
        Table table = {.path = path, .separator = separator};
        if (i + 2 < records.count && is_units(row + 1) && !is_data(row) &&
            is_header(row, row + 2) && row[1].cells.count <= row->cells.count) {
            table.header = with_units(row, row + 1);
            row += 2;
        } else if (numbers) {
            table.above = i ? row[-1] : (Record){0};
            table.header = *row++;
            for (; row < numbers; row++)
                LIST_ADD(&table.rows, *row);
        } else if (i > 0 || !is_data(row) || !starts_with_number(row)) {
            i++;
            continue;
        }
        LIST_ADD(&table.rows, *row);
        i = read_rows(&table, row + 1, end) - records.items;
        LIST_ADD(&tables, table);
    }
    note_switched_off(tables, switched_off);
    return tables;
}

/* The right separator is the one that puts most numbers under a header. */
static size_t count_headed_numbers(Tables tables) {
    size_t count = 0;
    LIST_EACH (table, tables)
        LIST_EACH (row, table->rows)
            count += table->header.line ? count_cells(row, numeral_is_number) : 0;
    return count;
}

Problem table_read(const char *path, Tables *tables) {
    Contents contents;
    TRY(file_read(path, MIB, &contents));
    if (strlen(contents.text) != contents.size)
        return text_format("%s is not plain text: it may be UTF-16, or a spreadsheet's own format. "
                           "Save it as CSV in UTF-8",
                           path);
    *tables = (Tables){0};
    for (const char *separator = "\t;,"; *separator; separator++) {
        if (!strchr(contents.text, *separator))
            continue;
        Tables found = find_tables(path, contents.text, *separator);
        if (!tables->count || count_headed_numbers(found) > count_headed_numbers(*tables))
            *tables = found;
    }
    if (!count_headed_numbers(*tables)) {
        Tables found = find_tables(path, contents.text, ' ');
        *tables = tables->count && !count_headed_numbers(found) ? *tables : found;
    }
    if (!tables->count)
        return text_format("%s holds no table: a header such as 'n,CPU ms,GPU ms' and then rows of "
                           "plain numbers, with commas, semicolons, tabs or spaces between them",
                           path);
    return NULL;
}

Problem table_check(const Table *table) {
    size_t width = table->header.cells.count;
    if (!table->header.line)
        return text_format(
            "%s:%ld: these numbers have no header: add a first line that names the "
            "columns, such as 'n,CPU ms,GPU ms', or take the # off the one that does",
            table->path, table->rows.items[0].line);
    if (width > MOST_COLUMNS)
        return text_format("%s:%ld: a table can have at most %d columns, and this has %zu",
                           table->path, table->header.line, MOST_COLUMNS, width);
    LIST_EACH (row, table->rows)
        if (table->separator == ' ' && row->cells.count < width)
            return text_format(
                "%s:%ld: this row lacks a cell, and spaces cannot show which: write - in its place",
                table->path, row->line);
    LIST_EACH (row, table->rows)
        if (row->cells.count > width)
            return text_format(
                "%s:%ld: this row has %zu cells, but the header on line %ld has %zu: "
                "name every column, and write numbers as 1024.5, with no comma",
                table->path, row->line, row->cells.count, table->header.line, width);
    return NULL;
}

bool table_has_numbers(const Table *table, size_t column) {
    LIST_EACH (row, table->rows)
        if (numeral_is_number(table_cell(row, column)))
            return true;
    return false;
}

/* The mark of the first number that can be read only one way, or '\0' if there is none. */
static char decimal_mark(const Table *table) {
    LIST_EACH (row, table->rows) {
        LIST_EACH (cell, row->cells) {
            double value;
            bool point = numeral_read(*cell, '.', &value), comma = numeral_read(*cell, ',', &value);
            if (point != comma)
                return point ? '.' : ',';
        }
    }
    return '\0';
}

/* Why the cell cannot be read, to follow "'cell' in the column 'name' "; or NULL. */
static const char *read_number(const char *cell, char mark, char separator, double *value) {
    *value = NAN;
    if (numeral_is_gap(cell))
        return NULL;
    if (!numeral_is_number(cell))
        return "is not a number: write one with no unit, or leave the cell empty";
    if (!numeral_read(cell, mark ? mark : '.', value))
        return "has another decimal mark than the numbers before it: use a point in all of them";
    /* Where semicolons separate cells, a point may well group thousands. */
    if (!mark && strpbrk(cell, separator == ';' ? ",." : ","))
        return "could be thousands or a fraction: write numbers as 1024 or 1.0240";
    if (fabs(*value) > LARGEST || (*value != 0 && fabs(*value) < 1 / LARGEST))
        return "is beyond what can be drawn, which is 1e-100 to 1e100";
    return NULL;
}

Problem table_numbers(const Table *table, size_t column, double **numbers) {
    char mark = decimal_mark(table);
    double *next = *numbers = pool_alloc(table->rows.count * sizeof **numbers);
    LIST_EACH (row, table->rows) {
        const char *cell = table_cell(row, column);
        const char *fault = read_number(cell, mark, table->separator, next++);
        if (fault)
            return text_format("%s:%ld: '%.60s' in the column '%.60s' %s", table->path, row->line,
                               cell, table_cell(&table->header, column), fault);
    }
    return NULL;
}
