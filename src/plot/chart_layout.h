/* What a chart's two drawings share: axes, numbers and captions. */
#pragma once

#include "plot/chart.h"

typedef struct {
    const char *label; /* says so if the scale is logarithmic */
    bool logarithmic;
    double low, high;
    LIST(double) ticks;
} Axis;

/* Axes that hold all of the chart. Bars have only this one. */
Axis chart_x_axis(const Chart *chart);
Axis chart_y_axis(const Chart *chart);

/* From 0 at the axis's low end to 1 at its high end. */
double axis_share(const Axis *axis, double value);
double axis_value(const Axis *axis, double share);

double series_ridge(const Series *series);

/* The lower of the two roofs at an intensity. */
double series_roof(const Series *series, double intensity);

/* A measured value, to three figures or to the nearest whole number. */
char *chart_number(double value);
char *chart_tick(double value);

/* The legend's lines. */
char *chart_series_caption(const Chart *chart, const Series *series);
char *chart_mark_caption(const Chart *chart, const NamedValue *mark);

/* A user's text made printable, on one line, and cut to at most `most` characters. */
char *chart_label(const char *text, int most);

/* The characters in the longest bar's name, up to `most`. */
int chart_bar_name_width(const Chart *chart, int most);
