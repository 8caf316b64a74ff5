/* A chart as an SVG document that needs no script, style sheet or font of its own. */
#include <math.h>

#include "plot/chart_layout.h"

enum { WIDTH = 760, PLOT_HEIGHT = 360, TOP = 48, RIGHT = 44, LEFT = 96, BELOW_PLOT = 56 };
enum { LINE_HEIGHT = 20, BAR_PITCH = 26, BAR_HEIGHT = 18, CHARACTER_WIDTH = 8 };
enum { LONGEST_TITLE = 76, LONGEST_BAR_NAME = 40 };

/* Okabe and Ito's colours, which colour-blind readers can tell apart, each with its own shape. */
static const struct {
    const char *colour, *shape;
} styles[MOST_SERIES] = {
    {"#0072b2", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"},
    {"#d55e00", "m-3.5-3.5h7v7h-7z"},
    {"#009e73", "m0-5l4.5 8h-9z"},
    {"#cc79a7", "m0-5l5 5l-5 5l-5-5z"},
    {"#e69f00", "m0 5l4.5-8h-9z"},
    {"#56b4e9", "m5 0l-8 4.5v-9z"},
    {"#000000", "m-5 0l8 4.5v-9z"},
    {"#888888", "m-4-4h8l-8 8h8z"},
};

static const char GRID[] = "#dddddd", INK[] = "#222222";
static const char DASHED[] = " stroke-dasharray=\"4 4\"", CENTRED[] = " text-anchor=\"middle\"",
                  TO_THE_LEFT[] = " text-anchor=\"end\"";

typedef struct {
    FILE *stream;
    Axis x, y;
    double left, right, bottom; /* the plot's edges, with TOP */
} Page;

static double across(const Page *page, double x) {
    return page->left + axis_share(&page->x, x) * (page->right - page->left);
}

static double down(const Page *page, double y) {
    return page->bottom - axis_share(&page->y, y) * (page->bottom - TOP);
}

/* `text` has been through chart_label. XML also forbids U+FFFE and U+FFFF, even as references. */
static const char *escaped(const char *text) {
    static const char *const changes[][2] = {{"&", "&amp;"},
                                             {"<", "&lt;"},
                                             {">", "&gt;"},
                                             {"\xef\xbf\xbe", "\ufffd"},
                                             {"\xef\xbf\xbf", "\ufffd"}};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        text = text_replace(text, changes[i][0], changes[i][1]);
    return text;
}

static void write_text(const Page *page, double x, double y, const char *style, const char *text) {
    fprintf(page->stream, "<text x=\"%.1f\" y=\"%.1f\"%s>%s</text>\n", x, y, style, escaped(text));
}

static void write_line(const Page *page, ChartPoint from, ChartPoint to, const char *colour,
                       const char *style) {
    fprintf(page->stream, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"%s/>\n", from.x, from.y,
            to.x, to.y, colour, style);
}

static void write_upright(const Page *page, double x, double top, const char *colour,
                          const char *style) {
    write_line(page, (ChartPoint){x, top}, (ChartPoint){x, page->bottom}, colour, style);
}

static void write_marker(const Page *page, double x, double y, size_t series) {
    fprintf(page->stream, "<path d=\"M%.1f %.1f%s\" fill=\"%s\"/>\n", x, y, styles[series].shape,
            styles[series].colour);
}

static void write_lettered_ring(const Page *page, double x, double y, size_t mark) {
    fprintf(page->stream,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"9\" fill=\"white\" stroke=\"%s\"/>\n", x, y, INK);
    write_text(page, x, y + 4.5, CENTRED, text_format("%c", (int)('A' + mark)));
}

static void write_x_axis(const Page *page) {
    LIST_EACH (tick, page->x.ticks) {
        write_upright(page, across(page, *tick), TOP, GRID, "");
        write_text(page, across(page, *tick), page->bottom + 18, CENTRED, chart_tick(*tick));
    }
    write_line(page, (ChartPoint){page->left, page->bottom},
               (ChartPoint){page->right, page->bottom}, INK, "");
    write_text(page, (page->left + page->right) / 2, page->bottom + 40, CENTRED, page->x.label);
}

static void write_y_axis(const Page *page) {
    LIST_EACH (tick, page->y.ticks) {
        double y = down(page, *tick);
        write_line(page, (ChartPoint){page->left, y}, (ChartPoint){page->right, y}, GRID, "");
        write_text(page, page->left - 8, y + 4, TO_THE_LEFT, chart_tick(*tick));
    }
    write_text(page, -(TOP + page->bottom) / 2, 18,
               text_format("%s transform=\"rotate(-90)\"", CENTRED), page->y.label);
}

static void write_roofs(const Page *page, const Series *series, const char *colour) {
    double start = fmax(page->x.low, page->y.low / series->bandwidth);
    ChartPoint foot = {across(page, start), down(page, series_roof(series, start))};
    ChartPoint ridge = {across(page, series_ridge(series)), down(page, series->peak)};
    write_line(page, foot, ridge, colour, " stroke-width=\"1.5\"");
    write_line(page, ridge, (ChartPoint){page->right, ridge.y}, colour, " stroke-width=\"1.5\"");
    write_upright(page, ridge.x, ridge.y, colour, DASHED);
}

/* The first series' ridge is the usual neighbour, so a lower one has its label on the far side. */
static void write_ridge_label(const Page *page, const Chart *chart, size_t index) {
    double ridge = series_ridge(&chart->series.items[index]);
    bool leftward = ridge < series_ridge(chart->series.items);
    write_text(page, across(page, ridge) + (leftward ? -5 : 5), page->bottom - 8 - 16.0 * index,
               text_format(" fill=\"%s\"%s", styles[index].colour, leftward ? TO_THE_LEFT : ""),
               text_format("ridge %s", chart_number(ridge)));
}

static void write_curve(const Page *page, const Series *series, const char *colour) {
    fprintf(page->stream, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\" points=\"",
            colour);
    LIST_EACH (point, series->points)
        fprintf(page->stream, "%.1f,%.1f ", across(page, point->x), down(page, point->y));
    fputs("\"/>\n", page->stream);
}

static void write_points(Page *page, const Chart *chart) {
    page->y = chart_y_axis(chart);
    write_y_axis(page);
    write_x_axis(page);
    write_upright(page, page->left, TOP, INK, "");

    double legend = page->bottom + BELOW_PLOT + LINE_HEIGHT / 2.0;
    for (size_t i = 0; i < chart->series.count; i++, legend += LINE_HEIGHT) {
        const Series *series = &chart->series.items[i];
        if (chart->kind == CHART_ROOFLINE) {
            write_roofs(page, series, styles[i].colour);
            write_ridge_label(page, chart, i);
        } else {
            write_curve(page, series, styles[i].colour);
        }
        LIST_EACH (point, series->points)
            write_marker(page, across(page, point->x), down(page, point->y), i);
        write_marker(page, page->left, legend, i);
        write_text(page, page->left + 16, legend + 4, "", chart_series_caption(chart, series));
    }
    for (size_t i = 0; i < chart->marks.count; i++, legend += LINE_HEIGHT) {
        const NamedValue *mark = &chart->marks.items[i];
        double roof = series_roof(chart->series.items, mark->value);
        write_lettered_ring(page, across(page, mark->value), down(page, roof), i);
        write_lettered_ring(page, page->left, legend, i);
        write_text(page, page->left + 16, legend + 4, "", chart_mark_caption(chart, mark));
    }
}

/* The values stand in a column at the right, where no bar or line can run through them. */
static void write_bars(Page *page, const Chart *chart) {
    page->left = 20 + CHARACTER_WIDTH * chart_bar_name_width(chart, LONGEST_BAR_NAME);
    page->right -= RIGHT;
    write_x_axis(page);
    double zero = across(page, 0), middle = TOP + BAR_PITCH / 2.0;
    LIST_EACH (bar, chart->bars) {
        double end = across(page, bar->value);
        fprintf(page->stream,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n",
                fmin(zero, end), middle - BAR_HEIGHT / 2.0, fabs(end - zero), BAR_HEIGHT,
                styles[0].colour);
        write_text(page, page->left - 8, middle + 4, TO_THE_LEFT,
                   chart_label(bar->name, LONGEST_BAR_NAME));
        write_text(page, page->right + 10, middle + 4, "", chart_number(bar->value));
        middle += BAR_PITCH;
    }
    write_upright(page, zero, TOP, INK, "");
    if (chart->is_ratio)
        write_upright(page, across(page, 1), TOP, INK, DASHED);
}

char *chart_svg(const Chart *chart) {
    TextBuffer buffer;
    text_open(&buffer);
    size_t plot_height = chart->kind == CHART_BARS ? chart->bars.count * BAR_PITCH : PLOT_HEIGHT;
    size_t legend_height = (chart->series.count + chart->marks.count) * LINE_HEIGHT;
    size_t height = TOP + plot_height + BELOW_PLOT + legend_height + 8;
    Page page = {.stream = buffer.stream,
                 .x = chart_x_axis(chart),
                 .left = LEFT,
                 .right = WIDTH - RIGHT,
                 .bottom = TOP + plot_height};
    const char *title = chart_label(chart->title, LONGEST_TITLE);

    fprintf(page.stream,
            CHART_SVG_START " role=\"img\" width=\"%d\" height=\"%zu\" viewBox=\"0 0 %d %zu\" "
                            "font-family=\"sans-serif\" font-size=\"13\" fill=\"%s\">\n"
                            "<title>%s</title>\n"
                            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            WIDTH, height, WIDTH, height, INK, escaped(title));
    write_text(&page, WIDTH / 2.0, 28, text_format("%s font-size=\"16\"", CENTRED), title);
    (chart->kind == CHART_BARS ? write_bars : write_points)(&page, chart);
    fputs("</svg>\n", page.stream);
    return text_close(&buffer);
}
