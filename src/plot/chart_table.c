/* Choosing what to draw from a table's columns. */
#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "plot/chart_layout.h"

typedef LIST(size_t) Columns;

static const char INTENSITY[] = "flops? ?(/|per) ?byte|intensity", RATE[] = "gflop";

static const char *heading(const Table *table, size_t column) {
    const char *name = table_cell(&table->header, column);
    return *name ? name : text_format("column %zu", column + 1);
}

/* With underscores as spaces, to be matched against words. */
static const char *heading_words(const Table *table, size_t column) {
    return text_replace(text_lower(heading(table, column)), "_", " ");
}

/* The first column from `start` whose heading matches, or the table's width. */
static size_t find_column(const Table *table, size_t start, const char *pattern) {
    while (start < table->header.cells.count &&
           !pattern_find(pattern, heading_words(table, start), NULL))
        start++;
    return start;
}

/* Spreadsheets can leave empty columns at the left, and pandas puts row numbers under no name. */
static size_t first_column(const Table *table) {
    size_t column = 0;
    while (!*table_cell(&table->header, column) &&
           (!*table_cell(table->rows.items, column) ||
            text_equal(table_cell(table->rows.items, column), "0")))
        column++;
    return column;
}

static int compare_x(const void *a, const void *b) {
    double first = ((const ChartPoint *)a)->x, second = ((const ChartPoint *)b)->x;
    return (first > second) - (first < second);
}

/* A roofline's axes are logarithmic, so it has no place for the zeros of mixbench's first row. */
static Problem add_series(Chart *chart, const Table *table, const char *name, size_t x_column,
                          size_t y_column) {
    double *x, *y, lowest = chart->kind == CHART_ROOFLINE ? 0 : -INFINITY;
    TRY(table_numbers(table, x_column, &x));
    TRY(table_numbers(table, y_column, &y));
    Series series = {.name = name};
    for (size_t i = 0; i < table->rows.count; i++)
        if (x[i] > lowest && y[i] > lowest)
            LIST_ADD(&series.points, (ChartPoint){x[i], y[i]});
    if (!series.points.count) {
        LIST_ADD(&chart->notes, text_format("'%s' has no values to draw", name));
        return NULL;
    }
    if (chart->kind == CHART_SWEEP && series.points.count < table->rows.count)
        LIST_ADD(&chart->notes, text_format("'%s' has a point for only %zu of the %zu rows", name,
                                            series.points.count, table->rows.count));
    if (chart->series.count == MOST_SERIES)
        return text_format("%s has more than %d series: choose some with --columns", table->path,
                           MOST_SERIES);
    LIST_SORT(series.points, compare_x);
    LIST_ADD(&chart->series, series);
    return NULL;
}

static void find_roofs(Chart *chart, Series *series) {
    LIST_EACH (point, series->points) {
        series->bandwidth = fmax(series->bandwidth, point->y / point->x);
        series->peak = fmax(series->peak, point->y);
    }
    double ridge = series_ridge(series);
    if (series->points.items[0].x > ridge / 1.5 ||
        series->points.items[series->points.count - 1].x < ridge * 1.5)
        LIST_ADD(&chart->notes,
                 text_format("'%s' has no point well past one side of its ridge, so a roof may be "
                             "higher than is drawn",
                             series->name));
}

/* "Single Precision" from the row above mixbench's header, or "FP32" from "FP32 FLOP/byte". */
static const char *roofline_name(const Table *table, size_t column) {
    Strings groups;
    if (pattern_find("^(.+) ops$", table_cell(&table->above, column), &groups) ||
        pattern_find("^(.+)[ _][Ff][Ll][Oo][Pp]", heading(table, column), &groups))
        return groups.items[1];
    return "measured";
}

static Problem make_roofline(Chart *chart, const Table *table) {
    chart->x_label = "arithmetic intensity (FLOP/byte)";
    chart->y_label = "GFLOP/s";
    for (size_t x, y = 0; (x = find_column(table, y, INTENSITY)) < table->header.cells.count;) {
        y = find_column(table, x + 1, RATE);
        if (y < table->header.cells.count)
            TRY(add_series(chart, table, roofline_name(table, x), x, y));
    }
    LIST_EACH (series, chart->series)
        find_roofs(chart, series);
    return NULL;
}

/* Those named, or else every column of numbers after the first. */
static Problem choose_columns(const Table *table, Strings names, Columns *columns) {
    size_t width = table->header.cells.count;
    for (size_t column = first_column(table) + 1; !names.count && column < width; column++)
        if (table_has_numbers(table, column))
            LIST_ADD(columns, column);
    LIST_EACH (name, names) {
        size_t column = 0;
        while (column < width && strcasecmp(*name, heading(table, column)) != 0)
            column++;
        if (column == width)
            return text_format("%s has no column '%s'. Its columns are: %s", table->path, *name,
                               text_join(table->header.cells, ", "));
        LIST_ADD(columns, column);
    }
    if (!columns->count)
        return text_format("%s:%ld: no column after the first holds plain numbers, with no unit",
                           table->path, table->rows.items[0].line);
    return NULL;
}

/* The last words of the series' names, such as "ms", if there are only one or two. */
static const char *shared_unit(const Chart *chart) {
    Strings units = {0};
    LIST_EACH (series, chart->series) {
        Strings words = text_split(series->name, " _()[]");
        if (words.count && !strings_contain(units, words.items[words.count - 1]))
            LIST_ADD(&units, words.items[words.count - 1]);
    }
    return units.count == 1 || units.count == 2 ? text_join(units, ", ") : "value";
}

static void note_unread_columns(Chart *chart, const Table *table) {
    for (size_t column = first_column(table) + 1; column < table->header.cells.count; column++)
        if (!table_has_numbers(table, column))
            LIST_ADD(&chart->notes, text_format("the column '%s' is not drawn: it has no numbers",
                                                heading(table, column)));
}

static Problem make_sweep(Chart *chart, const Table *table, const ChartChoices *choices) {
    Columns columns = {0};
    TRY(choose_columns(table, choices->columns, &columns));
    LIST_EACH (column, columns)
        TRY(add_series(chart, table, heading(table, *column), first_column(table), *column));
    if (!choices->columns.count)
        note_unread_columns(chart, table);
    chart->x_label = heading(table, first_column(table));
    chart->y_label = chart->series.count == 1 ? chart->series.items[0].name : shared_unit(chart);
    return NULL;
}

static Problem choose_bar_column(Chart *chart, const Table *table, Strings names, size_t *column) {
    *column = find_column(table, 0, "^ratio$");
    if (!names.count && *column < table->header.cells.count)
        return NULL;
    Columns columns = {0};
    TRY(choose_columns(table, names, &columns));
    if (columns.count > 1)
        LIST_ADD(&chart->notes, "bars show one column: choose another with --columns");
    if (columns.count)
        *column = columns.items[0];
    return NULL;
}

/* A benchmark that ran at several sizes has a row for each, and the size tells them apart. */
static const char *bar_name(const Table *table, const Record *row, size_t size_column) {
    size_t column = first_column(table);
    const char *name = table_cell(row, column), *size = table_cell(row, size_column);
    LIST_EACH (other, table->rows)
        if (*size && other != row && text_equal(table_cell(other, column), name))
            return text_format("%s %s", name, size);
    return name;
}

static Problem make_bars(Chart *chart, const Table *table, const ChartChoices *choices) {
    size_t column;
    double *values;
    TRY(choose_bar_column(chart, table, choices->columns, &column));
    TRY(table_numbers(table, column, &values));
    chart->is_ratio = text_equal(heading_words(table, column), "ratio");
    chart->x_label = chart->is_ratio ? "ratio to the baseline" : heading(table, column);
    chart->y_label = heading(table, first_column(table));

    const char *prefix = choices->row_prefix ? choices->row_prefix : "";
    size_t size_column = find_column(table, first_column(table) + 1, "^size$");
    for (size_t i = 0; i < table->rows.count && chart->bars.count <= MOST_BARS; i++) {
        const char *name = table_cell(&table->rows.items[i], first_column(table));
        if (!text_starts(name, prefix))
            continue;
        if (isnan(values[i]))
            LIST_ADD(&chart->notes, text_format("'%s' has no value to draw", name));
        else
            LIST_ADD(&chart->bars,
                     (NamedValue){bar_name(table, &table->rows.items[i], size_column), values[i]});
    }
    if (!chart->bars.count && *prefix)
        return text_format("%s has no row with a value whose name starts '%s'", table->path,
                           prefix);
    if (chart->bars.count > MOST_BARS)
        return text_format("%s has more than %d bars: choose some with --rows", table->path,
                           MOST_BARS);
    return NULL;
}

static ChartKind choose_kind(const Table *table, const ChartChoices *choices) {
    size_t rate = find_column(table, find_column(table, 0, INTENSITY) + 1, RATE);
    if (rate < table->header.cells.count && !choices->columns.count)
        return CHART_ROOFLINE;
    return table_has_numbers(table, first_column(table)) ? CHART_SWEEP : CHART_BARS;
}

Problem chart_from_table(const Table *table, const ChartChoices *choices, Chart *chart) {
    TRY(table_check(table));
    *chart = (Chart){.kind = choose_kind(table, choices),
                     .title = choices->title ? choices->title : path_name(table->path),
                     .marks = choices->marks};
    if (choices->marks.count && chart->kind != CHART_ROOFLINE)
        return "--mark is for a roofline: a table with FLOP/byte and GFLOP/s columns";
    if (choices->row_prefix && chart->kind != CHART_BARS)
        return "--rows is for bars: a table with names in its first column";
    LIST_EACH (row, table->skipped)
        LIST_ADD(
            &chart->notes,
            text_format(
                "line %ld is not drawn: %s", row->line,
                row->is_comment
                    ? "it starts with #; if that is part of its name, put the name in double quotes"
                    : "it is unlike the other rows"));

    TRY(chart->kind == CHART_ROOFLINE ? make_roofline(chart, table)
        : chart->kind == CHART_SWEEP  ? make_sweep(chart, table, choices)
                                      : make_bars(chart, table, choices));
    if (!chart->series.count && !chart->bars.count)
        return text_format("%s:%ld: this table has no values to draw", table->path,
                           table->header.line);
    return NULL;
}
