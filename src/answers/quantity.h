/* Numbers and units, as people type them. */
#pragma once

#include "base/status.h"
#include "base/text.h"

typedef struct {
    double value;
    double other;      /* the other reading of "1,234" or "4k", else the same as `value` */
    double last_digit; /* the worth of the last digit that counts: 0.1 for "3.8", 100 for "300" */
    bool dot_grouped;  /* as "97.887", where the writer may have meant thousands */
    const char *unit;  /* the words after it, or a currency sign before it; "" if none */
} Quantity;

/* Reads one number from text in lower case. A Problem says why it is not one. */
Problem quantity_read(const char *text, Quantity *quantity);

/* Takes a k, an M or a word such as million from the start of the unit into the number. */
void quantity_apply_magnitude(Quantity *quantity);

typedef struct {
    const char *measures; /* "time"; units that measure the same thing convert */
    double size;
    double binary_size; /* people write GB for GiB too; else the same as `size` */
} Unit;

/* The unit that `words`, in lower case, start with. */
bool unit_find(const char *words, Unit *unit);
