/* Tables of numbers, in a CSV file or among the other lines of a job's output. */
#pragma once

#include "base/status.h"
#include "plot/records.h"

typedef struct {
    const char *path;
    char separator;
    Record above;    /* the row before the header, where mixbench names its groups of columns */
    Record header;   /* its line is 0 if the numbers have none */
    Records rows;    /* at least one */
    Records skipped; /* lines among them that look like rows, but could not be read as one */
} Table;

typedef LIST(Table) Tables;

/* Every table in a file of at most 1 MiB, split at commas, semicolons, tabs or spaces. It is a
 * Problem if there is none. */
Problem table_read(const char *path, Tables *tables);

/* A Problem if the table has no header, or a row that is wider than it. Where spaces part the
 * cells, a narrower one is too. */
Problem table_check(const Table *table);

/* "" past the end of the row. */
const char *table_cell(const Record *row, size_t column);

bool table_has_numbers(const Table *table, size_t column);

/* One number for each row, NAN for a gap. Any other text is a Problem, and so is a number such
 * as 1,024 where nothing shows whether its comma is a decimal one. */
Problem table_numbers(const Table *table, size_t column, double **numbers);
