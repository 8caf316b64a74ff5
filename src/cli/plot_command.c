#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/files.h"
#include "cli/command.h"
#include "plot/chart.h"

enum { USUAL_COLUMNS = 80, MOST_MARKS = 8, MOST_NOTES = 12, LARGEST_SVG = 64 * MIB };

static Strings option_list(const Call *call, const char *name) {
    Strings items = text_split(call_option(call, name) ? call_option(call, name) : "", ",");
    LIST_EACH (item, items)
        *item = text_trim(*item);
    return items;
}

/* A number, or a fraction such as 1/12. */
static bool read_intensity(const char *text, double *intensity) {
    const char *slash = strchrnul(text, '/');
    double bytes = 1;
    if (!text_to_double(text_trim(text_slice(text, slash - text)), intensity) ||
        (*slash && !text_to_double(slash + 1, &bytes)) || bytes <= 0)
        return false;
    *intensity /= bytes;
    return *intensity >= 1e-6 && *intensity <= 1e9;
}

static Problem read_marks(const Call *call, NamedValues *marks) {
    Strings items = option_list(call, "mark");
    if (items.count > MOST_MARKS)
        return text_format("--mark takes at most %d kernels", MOST_MARKS);
    LIST_EACH (item, items) {
        const char *equals = strrchr(*item, '=');
        double intensity;
        if (!equals || !read_intensity(equals + 1, &intensity))
            return text_format("--mark cannot read '%s': give a name and its FLOP/byte, from 1e-6 "
                               "to 1e9, as in --mark 'saxpy=2/12,stencil=0.6'",
                               *item);
        LIST_ADD(marks, (NamedValue){text_trim(text_slice(*item, equals - *item)), intensity});
    }
    return NULL;
}

static Problem read_chart(const Call *call, Chart *chart) {
    const char *path = call_operand(call, 0), *chosen = call_option(call, "table");
    ChartChoices choices = {.title = call_option(call, "title"),
                            .row_prefix = call_option(call, "rows"),
                            .columns = option_list(call, "columns")};
    Tables tables;
    long number = 1;
    TRY(read_marks(call, &choices.marks));
    TRY(table_read(path, &tables));
    if (chosen && (!text_to_long(chosen, &number) || number < 1 || (size_t)number > tables.count))
        return text_format("--table takes a number from 1 to %zu for %s", tables.count, path);
    TRY(chart_from_table(&tables.items[number - 1], &choices, chart));
    if (!chosen && tables.count > 1)
        LIST_ADD(
            &chart->notes,
            text_format("this is the first of %zu tables: --table 2 draws the next", tables.count));
    return NULL;
}

static const char *with_svg_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return text_format("%s.svg", dot && !strchr(dot, '/') ? text_slice(path, dot - path) : path);
}

/* It replaces an earlier chart, but no other file: least of all the table itself. */
static Problem save_svg(const Chart *chart, const char *path) {
    Contents old;
    if (path_real(path) && (file_read(path, LARGEST_SVG, &old) ||
                            (old.size && !text_starts(old.text, CHART_SVG_START))))
        return text_format("%s is not a chart of ours, so it is left as it is", path);
    return file_save(path, chart_svg(chart));
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
                                                                       : USUAL_COLUMNS;
}

static Status run(const Call *call) {
    Chart chart = {0};
    Problem problem = read_chart(call, &chart);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    say("%s", chart_terminal(&chart, terminal_columns() - 1));
    for (size_t i = 0; i < chart.notes.count && i < MOST_NOTES; i++)
        say("note: %s", chart.notes.items[i]);
    if (chart.notes.count > MOST_NOTES)
        say("note: and %zu more", chart.notes.count - MOST_NOTES);

    const char *path = call_option(call, "svg");
    path = path ? path : with_svg_ending(call_operand(call, 0));
    problem = save_svg(&chart, path);
    if (problem)
        return complain(STATUS_USAGE, "%s. Name another file with --svg", problem);
    say("Saved as %s", path);
    return STATUS_FINE;
}

const Command plot_command = {
    .name = "plot",
    .operands = "FILE",
    .summary = "draw the table in a CSV file or a job's output, here and as an SVG",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {{"svg", "F", "where the SVG goes; by default beside FILE"},
                {"title", "T", "the title; by default the file's name"},
                {"columns", "A,B", "draw only these columns"},
                {"rows", "P", "draw only the bars whose names start with P"},
                {"mark", "NAME=I,...", "place kernels of I FLOP/byte on a roofline"},
                {"table", "N", "which table, where the file holds several"}},
    .run = run,
};
