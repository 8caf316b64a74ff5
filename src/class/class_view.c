#include "class/class_view.h"

#include <string.h>
#include <time.h>

#include "base/report.h"

enum { MOST_LISTED = 10, MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* The count, and the two tables that follow it, fill at most a screen of 24 lines. */
enum { SCREEN_COLUMNS = 80, CELL_COLUMNS = 18 };

static const char caution[] =
    "This is a teaching aid, not tamper-proof grading: each student writes their own record.";

/* The sign says it too, so that nothing depends on colour. */
static const struct {
    const char *sign, *meaning;
} standings[] = {
    [STANDING_NEW] = {".", "not begun"},   [STANDING_STARTED] = {"s", "started"},
    [STANDING_FAILING] = {"F", "failing"}, [STANDING_ON_MODEL] = {"m", "passed on the CPU model"},
    [STANDING_PASSED] = {"P", "passed"},
};

static const char *duration(const Class *class, long since) {
    long seconds = since < class->now ? class->now - since : 0;
    if (seconds < 2 * HOUR)
        return text_format("%ld min", seconds / MINUTE);
    return seconds < 2 * DAY ? text_format("%ld h", seconds / HOUR)
                             : text_format("%ld days", seconds / DAY);
}

static const char *last_seen(const Class *class, const Student *student) {
    long latest = 0;
    LIST_EACH (record, student->progress.records)
        latest = record->updated > latest ? record->updated : latest;
    return latest ? text_format("%s ago", duration(class, latest)) : "not yet";
}

static const char *timestamp(long seconds) {
    char text[32];
    time_t when = seconds;
    return seconds && strftime(text, sizeof text, "%F %T", gmtime(&when)) ? text_copy(text) : "";
}

static long passes(const Class *class, const char *exercise) {
    long count = 0;
    LIST_EACH (student, class->students)
        count += progress_of(&student->progress, exercise).standing == STANDING_PASSED;
    return count;
}

typedef enum { FAILING, WORKING, FINISHED, NOT_BEGUN } Stage;

static Stage stage_of(const Class *class, const Student *student) {
    size_t counts[COUNT_OF(standings)] = {0}, all = class->exercises.count;
    LIST_EACH (exercise, class->exercises)
        counts[progress_of(&student->progress, *exercise).standing]++;
    if (counts[STANDING_FAILING])
        return FAILING;
    if (counts[STANDING_NEW] == all)
        return NOT_BEGUN;
    return counts[STANDING_PASSED] + counts[STANDING_ON_MODEL] == all ? FINISHED : WORKING;
}

static const char *head_count(const Class *class) {
    long counts[NOT_BEGUN + 1] = {0};
    LIST_EACH (student, class->students)
        counts[stage_of(class, student)]++;
    return text_format("%zu student%s: %ld failing, %ld working, %ld finished, %ld not begun",
                       class->students.count, class->students.count == 1 ? "" : "s",
                       counts[FAILING], counts[WORKING], counts[FINISHED], counts[NOT_BEGUN]);
}

/* Each view is drawn from the same three tables of text. */
typedef struct {
    const char *title;
    LIST(Strings) rows;
    bool has_headings; /* in its first row */
    bool is_grid;
} Table;

static void add_row(Table *table, const char *const *cells) {
    Strings row = {0};
    strings_add_all(&row, cells);
    LIST_ADD(&table->rows, row);
}

static Table grid_table(const Class *class) {
    Table table = {.title = "Who has done what", .has_headings = true, .is_grid = true};
    Strings headings = {0}, totals = {0};
    LIST_ADD(&headings, "student");
    LIST_ADD(&totals, text_format("passed, of %zu", class->students.count));
    LIST_EACH (exercise, class->exercises) {
        LIST_ADD(&headings, text_slice(*exercise, strcspn(*exercise, "-")));
        LIST_ADD(&totals, text_format("%ld", passes(class, *exercise)));
    }
    LIST_ADD(&headings, "last seen");
    LIST_ADD(&table.rows, headings);
    LIST_EACH (student, class->students) {
        Strings row = {0};
        LIST_ADD(&row, student->name);
        LIST_EACH (exercise, class->exercises)
            LIST_ADD(&row, standings[progress_of(&student->progress, *exercise).standing].sign);
        LIST_ADD(&row, last_seen(class, student));
        LIST_ADD(&table.rows, row);
    }
    LIST_ADD(&totals, "");
    LIST_ADD(&table.rows, totals);
    return table;
}

static Table stuck_table(const Class *class) {
    StuckList stuck = class_stuck(class);
    Table table = {.title = stuck.count > MOST_LISTED ? text_format("Failing longest (%d of %zu)",
                                                                    MOST_LISTED, stuck.count)
                                                      : "Failing longest",
                   .has_headings = true};
    add_row(&table, WORDS("student", "exercise", "for", "tries", "hints", "on"));
    for (size_t i = 0; i < stuck.count && i < MOST_LISTED; i++) {
        const Record *record = stuck.items[i].record;
        add_row(&table, WORDS(stuck.items[i].student->name, record->exercise,
                              duration(class, record->failing_since),
                              text_format("%ld", record->checks + record->runs),
                              text_format("%ld", record->hints), text_join(record->causes, ", ")));
    }
    return table;
}

static Table causes_table(const Class *class) {
    Causes causes = class_causes(class);
    Table table = {.title = "Commonest causes, with how many students have each"};
    for (size_t i = 0; i < causes.count && i < MOST_LISTED; i++)
        add_row(&table, WORDS(text_format("%ld", causes.items[i].students),
                              causes.items[i].exercise, causes.items[i].cause));
    return table;
}

static const char *legend(void) {
    Strings parts = {0};
    for (size_t i = COUNT_OF(standings); i-- > 0;)
        LIST_ADD(&parts, text_format("%s %s", standings[i].sign, standings[i].meaning));
    return text_join(parts, ", ");
}

static bool is_empty(Table table) {
    return table.rows.count == (table.has_headings ? 1 : 0);
}

/* For one byte of UTF-8. A character from U+1000 on may be a wide one, and so counts as two. */
static int byte_columns(unsigned char byte) {
    return byte >= 0xe1 ? 2 : (byte & 0xc0) != 0x80;
}

static int columns_of(const char *text) {
    int columns = 0;
    while (*text)
        columns += byte_columns(*text++);
    return columns;
}

static const char *cut_to(const char *text, int columns) {
    if (columns_of(text) <= columns)
        return text;
    const char *end = text;
    for (columns -= strlen("..."); (columns -= byte_columns(*end)) >= 0;)
        end++;
    return text_format("%.*s...", (int)(end - text), text);
}

/* The grid has whole names. Elsewhere a long cell must leave room for the last. */
static const char *shown_cell(Table table, Strings row, size_t column) {
    const char *text = text_printable(text_single_spaced(row.items[column]));
    return table.is_grid || column + 1 == row.count ? text : cut_to(text, CELL_COLUMNS);
}

static void print_table(Table table) {
    if (is_empty(table))
        return;
    size_t columns = table.rows.items[0].count;
    int *widths = pool_alloc(columns * sizeof *widths);
    LIST_EACH (row, table.rows)
        for (size_t i = 0; i < columns; i++) {
            PoolMark mark = pool_mark();
            int width = columns_of(shown_cell(table, *row, i));
            widths[i] = width > widths[i] ? width : widths[i];
            pool_release(mark);
        }
    say("%s", table.title);
    LIST_EACH (row, table.rows) {
        PoolMark mark = pool_mark();
        Strings cells = {0};
        for (size_t i = 0; i < columns; i++) {
            const char *cell = shown_cell(table, *row, i);
            LIST_ADD(&cells, text_format("%s%*s", cell, widths[i] - columns_of(cell), ""));
        }
        const char *line =
            text_format("  %s", text_trim(text_join(cells, table.is_grid ? " " : "  ")));
        say("%s", table.is_grid ? line : cut_to(line, SCREEN_COLUMNS));
        pool_release(mark);
    }
}

void class_print(const Class *class) {
    say("%s", head_count(class));
    print_table(stuck_table(class));
    print_table(causes_table(class));
    say("%s", "");
    print_table(grid_table(class));
    say("  %s\n\n%s", legend(), caution);
}

static const char page_head[] =
    "<!doctype html>\n<html lang=\"en-GB\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>Warpshop class</title>\n<style>\n"
    "body { font: 15px/1.4 system-ui, sans-serif; color: #1c1c1c; background: #fff;\n"
    "       max-width: 64em; margin: 1.5em auto; padding: 0 1em }\n"
    "h1 { font-size: 1.5em; margin-bottom: 0 } h2 { font-size: 1.15em; margin: 1.5em 0 .4em }\n"
    "p { color: #555; margin: .5em 0 } div { overflow-x: auto } table { border-collapse: collapse }\n"
    "th, td { padding: .2em .7em; text-align: left; vertical-align: top; white-space: nowrap;\n"
    "         border-bottom: 1px solid #ddd }\n"
    "table:not(.grid) td:last-child { white-space: normal; min-width: 16em }\n"
    ".grid :is(th, td):not(:first-child, :last-child) { text-align: center; padding: .2em .5em }\n"
    ".grid tr:last-child { font-weight: 600 } .new { color: #767676 } .started { background: #fdf0c4 }\n"
    ".failing { background: #b3261e; color: #fff; font-weight: 600 }\n"
    ".passed-on-model { background: #d5e5fb } .passed { background: #bfe6c8 }\n"
    "</style>\n";

static void write_escaped(FILE *page, const char *text) {
    PoolMark mark = pool_mark();
    for (const char *c = text_printable(text); *c; c++)
        fprintf(page, strchr("<>&\"'", *c) ? "&#%d;" : "%c", *c);
    pool_release(mark);
}

static void write_element(FILE *page, const char *tag, const char *attributes, const char *text) {
    fprintf(page, "<%s%s>", tag, attributes);
    write_escaped(page, text);
    fprintf(page, "</%s>", tag);
}

static const char *cell_attributes(const char *sign) {
    for (Standing standing = 0; standing < COUNT_OF(standings); standing++)
        if (text_equal(sign, standings[standing].sign))
            return text_format(" class=\"%s\" title=\"%s\"", standing_word(standing),
                               standings[standing].meaning);
    return "";
}

static void write_table(FILE *page, Table table) {
    if (is_empty(table))
        return;
    write_element(page, "h2", "", table.title);
    fprintf(page, "\n<div><table%s>\n", table.is_grid ? " class=\"grid\"" : "");
    LIST_EACH (row, table.rows) {
        PoolMark mark = pool_mark();
        fputs("<tr>", page);
        for (size_t i = 0; i < row->count; i++)
            write_element(page, table.has_headings && row == table.rows.items ? "th" : "td",
                          table.is_grid && i ? cell_attributes(row->items[i]) : "", row->items[i]);
        fputs("</tr>\n", page);
        pool_release(mark);
    }
    fputs("</table></div>\n", page);
    if (table.is_grid)
        write_element(page, "p", "", legend());
}

const char *class_html(const Class *class, long refresh_seconds) {
    TextBuffer page;
    text_open(&page);
    fputs(page_head, page.stream);
    if (refresh_seconds)
        fprintf(page.stream, "<meta http-equiv=\"refresh\" content=\"%ld\">\n", refresh_seconds);
    fprintf(page.stream, "<h1>%s</h1>\n<p>At %s UTC. %s</p>\n", head_count(class),
            timestamp(class->now), caution);
    write_table(page.stream, stuck_table(class));
    write_table(page.stream, causes_table(class));
    write_table(page.stream, grid_table(class));
    LIST_EACH (warning, class->warnings)
        write_element(page.stream, "p", "", *warning);
    fputs("\n</html>\n", page.stream);
    return text_close(&page);
}

const char *class_csv(const Class *class) {
    TextBuffer sheet;
    text_open(&sheet);
    fputs("student,exercise,standing,checks,runs,hints,solutions,updated_utc,failing_since_utc,"
          "causes\n",
          sheet.stream);
    LIST_EACH (student, class->students)
        LIST_EACH (exercise, class->exercises) {
            PoolMark mark = pool_mark();
            Record record = progress_of(&student->progress, *exercise);
            fprintf(sheet.stream, "%s,%s,%s,%ld,%ld,%ld,%ld,%s,%s,%s\n",
                    text_csv_cell(student->name), *exercise, standing_word(record.standing),
                    record.checks, record.runs, record.hints, record.solutions,
                    timestamp(record.updated), timestamp(record.failing_since),
                    text_csv_cell(text_join(record.causes, " | ")));
            pool_release(mark);
        }
    return text_close(&sheet);
}
