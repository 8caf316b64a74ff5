/* Numbers as a table's cells spell them. */
#pragma once

#include <stdbool.h>

/* Whether the cell is a decimal number with `mark`, '.' or ',', before its fraction. The other of
 * the two, or a space, may group its thousands. */
bool numeral_read(const char *cell, char mark, double *value);

/* With either mark. */
bool numeral_is_number(const char *cell);

/* Whether the cell stands for "no value", as an empty one, "-", "nan" and "n/a" do. */
bool numeral_is_gap(const char *cell);
