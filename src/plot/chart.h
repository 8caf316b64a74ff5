/* A chart: made from a table, and drawn for a terminal or as SVG. */
#pragma once

#include "plot/table.h"

enum { MOST_SERIES = 8, MOST_BARS = 200 };

typedef struct {
    double x, y;
} ChartPoint;

typedef struct {
    const char *name;
    LIST(ChartPoint) points; /* at least one, in order of x */
    double bandwidth, peak;  /* a roofline's two roofs, which meet at x = peak / bandwidth */
} Series;

/* A bar and its length, or a place on a roofline and its intensity. */
typedef struct {
    const char *name;
    double value;
} NamedValue;

typedef LIST(NamedValue) NamedValues;

typedef enum { CHART_SWEEP, CHART_ROOFLINE, CHART_BARS } ChartKind;

typedef struct {
    ChartKind kind;
    const char *title, *x_label, *y_label;
    LIST(Series) series;
    NamedValues marks; /* on the first series' roofs */
    NamedValues bars;
    bool is_ratio; /* bars have a line at 1, their baseline */
    Strings notes; /* what was left out, and what to doubt */
} Chart;

/* What the user asked for; all of it may be empty. */
typedef struct {
    const char *title;
    const char *row_prefix; /* only the bars whose names start so */
    Strings columns;        /* only these series */
    NamedValues marks;
} ChartChoices;

/* A roofline if the table has FLOP/byte and GFLOP/s columns, bars if its first column is text,
 * and otherwise a sweep of the other columns against the first. */
Problem chart_from_table(const Table *table, const ChartChoices *choices, Chart *chart);

/* Lines of ASCII art, with the picture at most `columns` wide. */
char *chart_terminal(const Chart *chart, int columns);

/* The document starts with CHART_SVG_START. */
char *chart_svg(const Chart *chart);
#define CHART_SVG_START "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"warpshop-plot\""
