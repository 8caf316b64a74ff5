#include "plot/chart_layout.h"

#include <math.h>

enum { MOST_TICKS = 8, LONGEST_NAME = 40 };

/* Values that differ by more than this factor get a logarithmic axis. */
static const double WIDE_RANGE = 20;

typedef struct {
    double low, high;
    bool powers_of_two;
} Range;

static const Range EMPTY_RANGE = {INFINITY, -INFINITY, true};

static void include(Range *range, double value) {
    int exponent;
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
    range->powers_of_two &= frexp(value, &exponent) == 0.5;
}

static bool is_wide(Range range) {
    return range.low > 0 && range.high / range.low > WIDE_RANGE;
}

/* Its ends are whole powers of `base`. */
static Axis logarithmic_axis(const char *label, Range range, double base) {
    int first = (int)floor(log(range.low) / log(base) + 1e-9);
    int last = (int)fmax(first + 1, ceil(log(range.high) / log(base) - 1e-9));
    Axis axis = {.label = text_format("%s, log scale", chart_label(label, LONGEST_NAME)),
                 .logarithmic = true,
                 .low = pow(base, first),
                 .high = pow(base, last)};
    for (int power = first; power <= last; power += (last - first + MOST_TICKS - 1) / MOST_TICKS)
        LIST_ADD(&axis.ticks, pow(base, power));
    return axis;
}

/* Its ticks are 1, 2 or 5 times a power of ten apart. */
static Axis linear_axis(const char *label, Range range) {
    double size = fmax(fabs(range.low), fabs(range.high));
    if (range.high - range.low <= size * 1e-9) {
        range.low -= size / 2;
        range.high += size > 0 ? size / 2 : 1;
    }
    double least_step = (range.high - range.low) / (MOST_TICKS - 1);
    double power = pow(10, floor(log10(least_step))), digit = least_step / power;
    double step = power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    long long first = (long long)floor(range.low / step + 1e-6);
    long long last = (long long)ceil(range.high / step - 1e-6);
    Axis axis = {
        .label = chart_label(label, LONGEST_NAME), .low = first * step, .high = last * step};
    for (long long i = first; i <= last; i++)
        LIST_ADD(&axis.ticks, i * step);
    return axis;
}

Axis chart_x_axis(const Chart *chart) {
    Range range = EMPTY_RANGE;
    LIST_EACH (series, chart->series)
        LIST_EACH (point, series->points)
            include(&range, point->x);
    LIST_EACH (mark, chart->marks)
        include(&range, mark->value);
    LIST_EACH (bar, chart->bars)
        include(&range, bar->value);
    if (chart->kind == CHART_BARS)
        include(&range, 0);
    if (chart->is_ratio)
        include(&range, 1);

    if (chart->kind == CHART_ROOFLINE)
        return logarithmic_axis(chart->x_label, range, 2);
    if (is_wide(range))
        return logarithmic_axis(chart->x_label, range, range.powers_of_two ? 2 : 10);
    return linear_axis(chart->x_label, range);
}

Axis chart_y_axis(const Chart *chart) {
    Range range = EMPTY_RANGE;
    LIST_EACH (series, chart->series)
        LIST_EACH (point, series->points)
            include(&range, point->y);
    LIST_EACH (mark, chart->marks)
        include(&range, series_roof(chart->series.items, mark->value));
    if (chart->kind == CHART_ROOFLINE || is_wide(range))
        return logarithmic_axis(chart->y_label, range, 10);
    include(&range, 0); /* so that heights can be compared */
    return linear_axis(chart->y_label, range);
}

double axis_share(const Axis *axis, double value) {
    double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return fmin(1, fmax(0, share));
}

double axis_value(const Axis *axis, double share) {
    return axis->logarithmic ? axis->low * pow(axis->high / axis->low, share)
                             : axis->low + (axis->high - axis->low) * share;
}

double series_ridge(const Series *series) {
    return series->peak / series->bandwidth;
}

double series_roof(const Series *series, double intensity) {
    return fmin(series->peak, series->bandwidth * intensity);
}

char *chart_number(double value) {
    return text_format(fabs(value) >= 100 && fabs(value) < 1e9 ? "%.0f" : "%.3g", value);
}

char *chart_tick(double value) {
    int exponent;
    if (frexp(value, &exponent) == 0.5 && (value >= 1e9 || value < 0.01))
        return text_format("2^%d", exponent - 1);
    return text_format("%.9g", value);
}

char *chart_series_caption(const Chart *chart, const Series *series) {
    char *name = chart_label(series->name, LONGEST_NAME);
    if (chart->kind != CHART_ROOFLINE)
        return name;
    return text_format("%s: roofs %s GB/s and %s GFLOP/s, ridge at %s FLOP/byte", name,
                       chart_number(series->bandwidth), chart_number(series->peak),
                       chart_number(series_ridge(series)));
}

char *chart_mark_caption(const Chart *chart, const NamedValue *mark) {
    const Series *series = chart->series.items;
    return text_format("%s: %s FLOP/byte, %s-bound, at most %s GFLOP/s",
                       chart_label(mark->name, LONGEST_NAME), chart_number(mark->value),
                       mark->value < series_ridge(series) ? "memory" : "compute",
                       chart_number(series_roof(series, mark->value)));
}

char *chart_label(const char *text, int most) {
    char *label = text_join(text_split(text_printable(text), "\n\t"), " ");
    if (text_width(label) <= most)
        return label;
    size_t length = 0;
    while (text_width(text_slice(label, length + 1)) <= most - 3)
        length++;
    return text_format("%s...", text_slice(label, length));
}

int chart_bar_name_width(const Chart *chart, int most) {
    int width = 0;
    LIST_EACH (bar, chart->bars)
        width = (int)fmax(width, text_width(chart_label(bar->name, most)));
    return width;
}
