/* A chart in ASCII, which survives any ssh client and can be pasted into a message. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "plot/chart_layout.h"

enum { ROWS = 21, FEWEST_COLUMNS = 50, MOST_COLUMNS = 120 };

static const char MARKERS[MOST_SERIES + 1] = "ox+*#@%&";

typedef struct {
    Axis x, y;
    int width, height;
    char cells[ROWS][MOST_COLUMNS + 1]; /* row 0 is the lowest */
} Canvas;

static int cell_of(const Axis *axis, double value, int cells) {
    return (int)lround(axis_share(axis, value) * (cells - 1));
}

static void put(Canvas *canvas, double x, double y, char symbol) {
    canvas->cells[cell_of(&canvas->y, y, canvas->height)][cell_of(&canvas->x, x, canvas->width)] =
        symbol;
}

static void draw_roofs(Canvas *canvas, const Series *series) {
    double ridge = series_ridge(series);
    for (int row = 0; row < cell_of(&canvas->y, series->peak, canvas->height); row++)
        canvas->cells[row][cell_of(&canvas->x, ridge, canvas->width)] = ':';
    for (int column = 0; column < canvas->width; column++) {
        double x = axis_value(&canvas->x, column / (canvas->width - 1.0));
        if (series_roof(series, x) >= canvas->y.low)
            put(canvas, x, series_roof(series, x), x < ridge ? '.' : '-');
    }
}

static void join_points(Canvas *canvas, const Series *series) {
    for (size_t i = 1; i < series->points.count; i++) {
        ChartPoint from = series->points.items[i - 1], to = series->points.items[i];
        int first = cell_of(&canvas->x, from.x, canvas->width);
        int last = cell_of(&canvas->x, to.x, canvas->width);
        double start = axis_share(&canvas->y, from.y), rise = axis_share(&canvas->y, to.y) - start;
        for (int column = first + 1; column < last; column++) {
            double share = start + rise * (column - first) / (last - first);
            canvas->cells[lround(share * (canvas->height - 1))][column] = '.';
        }
    }
}

/* Lines first, so that no line covers a point; and the first series last, to be on top. */
static void draw(Canvas *canvas, const Chart *chart) {
    for (int row = 0; row < canvas->height; row++)
        memset(canvas->cells[row], ' ', canvas->width);
    for (size_t i = 0; i < chart->series.count; i++)
        (chart->kind == CHART_ROOFLINE ? draw_roofs : join_points)(canvas, &chart->series.items[i]);
    for (size_t i = chart->series.count; i-- > 0;)
        LIST_EACH (point, chart->series.items[i].points)
            put(canvas, point->x, point->y, MARKERS[i]);
    for (size_t i = 0; i < chart->marks.count; i++) {
        double x = chart->marks.items[i].value;
        put(canvas, x, series_roof(chart->series.items, x), (char)('A' + i));
    }
}

static void print_line(FILE *stream, const char *line) {
    int length = (int)strlen(line);
    while (length && line[length - 1] == ' ')
        length--;
    fprintf(stream, "%.*s\n", length, line);
}

/* The rule, the ticks that have room, and the label. The axis starts `indent` columns in. */
static void print_x_axis(FILE *stream, const Axis *axis, int indent, int width) {
    char *rule = memset(pool_alloc(width + 1), '-', width), *labels = "";
    LIST_EACH (tick, axis->ticks) {
        const char *label = chart_tick(*tick);
        int column = cell_of(axis, *tick, width), length = (int)strlen(label);
        int centred = column - (length - 1) / 2;
        int start = indent + (int)fmin(centred, width - length);
        int gap = start - (int)strlen(labels);
        if (gap < 1)
            continue;
        rule[column] = '+';
        labels = text_format("%s%*s%s", labels, gap, "", label);
    }
    int centring = (int)fmax(0, (width - text_width(axis->label)) / 2.0);
    fprintf(stream, "%*s%s\n%s\n%*s%s\n", indent, "", rule, labels, indent + centring, "",
            axis->label);
}

/* As many rows as fit that put every tick exactly on one. */
static int choose_height(const Axis *y) {
    double tick_share = axis_share(y, y->ticks.items[1]);
    return (int)lround(floor((ROWS - 1) * tick_share + 1e-6) / tick_share) + 1;
}

static void print_points(FILE *stream, const Chart *chart, int columns) {
    Canvas canvas = {.x = chart_x_axis(chart), .y = chart_y_axis(chart)};
    const char *labels[ROWS] = {0};
    int margin = 0;
    canvas.height = choose_height(&canvas.y);
    LIST_EACH (tick, canvas.y.ticks) {
        labels[cell_of(&canvas.y, *tick, canvas.height)] = chart_tick(*tick);
        margin = (int)fmax(margin, (double)strlen(chart_tick(*tick)));
    }
    canvas.width = columns - margin - 2;
    draw(&canvas, chart);

    fprintf(stream, "%s\n", canvas.y.label);
    for (int row = canvas.height - 1; row >= 0; row--)
        print_line(stream, text_format("%*s %c%s", margin, labels[row] ? labels[row] : "",
                                       labels[row] ? '+' : '|', canvas.cells[row]));
    print_x_axis(stream, &canvas.x, margin + 2, canvas.width);
    for (size_t i = 0; i < chart->series.count; i++)
        fprintf(stream, "%c %s\n", MARKERS[i],
                chart_series_caption(chart, &chart->series.items[i]));
    for (size_t i = 0; i < chart->marks.count; i++)
        fprintf(stream, "%c %s\n", (int)('A' + i),
                chart_mark_caption(chart, &chart->marks.items[i]));
}

static void print_bars(FILE *stream, const Chart *chart, int columns) {
    Axis axis = chart_x_axis(chart);
    int names = chart_bar_name_width(chart, columns * 2 / 5), values = 0;
    LIST_EACH (bar, chart->bars)
        values = (int)fmax(values, (double)strlen(chart_number(bar->value)));
    int indent = names + values + 3, width = columns - indent, zero = cell_of(&axis, 0, width);

    LIST_EACH (bar, chart->bars) {
        char *cells = memset(pool_alloc(width + 1), ' ', width);
        int end = cell_of(&axis, bar->value, width);
        memset(cells + (end < zero ? end : zero), '#', abs(end - zero) + 1);
        cells[zero] = '|';
        if (chart->is_ratio)
            cells[cell_of(&axis, 1, width)] = ':';
        const char *name = chart_label(bar->name, names);
        print_line(stream, text_format("%s%*s  %*s %s", name, names - text_width(name), "", values,
                                       chart_number(bar->value), cells));
    }
    print_x_axis(stream, &axis, indent, width);
}

char *chart_terminal(const Chart *chart, int columns) {
    columns = (int)fmin(MOST_COLUMNS, fmax(FEWEST_COLUMNS, columns));
    TextBuffer buffer;
    text_open(&buffer);
    fprintf(buffer.stream, "%s\n", chart_label(chart->title, columns));
    (chart->kind == CHART_BARS ? print_bars : print_points)(buffer.stream, chart, columns);
    return text_close(&buffer);
}
