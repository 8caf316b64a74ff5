/* A picture is rows of ASCII marks with words between them. The terminal and the page both show
 * just these rows, and add only colour, which never carries a meaning of its own. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *label; /* before the marks; in a row with none, a sentence or "" */
    const char *marks; /* or NULL */
    const char *note;  /* after them, or NULL */
    Strings tips;      /* for the page: none, or a sentence about each mark */
    bool is_heading;
    int box; /* the width of a timeline's boxes, which are coloured whole; else 0 */
} Row;

typedef struct {
    bool is_page; /* it has more room than a terminal */
    LIST(Row) rows;
} Picture;

/* The marks that mean a mistake, wherever they stand. */
#define MARK_WRONG 'x'
#define MARK_CLASH '#'
#define MARK_STRAY '!'
#define MARK_GARBAGE '?'

#define MARK_NOBODY '.'
#define MARK_SEVERAL '+'

/* 0 to 9, and then a to v. */
char lane_mark(int lane);
#define LANE_KEY "Lanes 10 to 31 are a to v."

/* A heading has an empty row before it. */
void picture_heading(Picture *picture, const char *format, ...) PRINTF_LIKE(2);
void picture_say(Picture *picture, const char *format, ...) PRINTF_LIKE(2);
void picture_marks(Picture *picture, const char *label, const char *marks, const char *note);

/* Within 80 columns. */
void picture_print(const Picture *picture);
