/* Splitting delimited text into rows of cells, as spreadsheets quote them. */
#pragma once

#include "base/text.h"

typedef struct {
    Strings cells; /* trimmed, unquoted, each on one line, and without empty ones at the end */
    size_t width;  /* with those empty ones */
    long line;
    bool is_comment; /* it starts with a # that is neither quoted nor a spreadsheet's error */
} Record;

typedef LIST(Record) Records;

/* Leaves out blank rows. A quote that does not enclose a whole cell
 * is an ordinary character, so that a job's other output cannot swallow its table. */
Records records_split(const char *text, char separator);
