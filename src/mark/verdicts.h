/* The verdicts on an exercise's steps, led by the one thing to do next. */
#pragma once

#include "mark/marking.h"

typedef struct {
    Mark mark;
    const Step *step; /* NULL for a program on the CPU model */
} Marked;
typedef LIST(Marked) MarkedSteps;

/* An optional step may be left out, but a wrong answer to an optional question is still wrong. */
bool verdicts_counts(const Marked *marked);

/* The first that is wrong, else the first that is to do, waits or was skipped; or NULL. */
const Marked *verdicts_first(MarkedSteps steps);

/* For a watched exercise, only that first one. */
void verdicts_print(const Marking *marking, MarkedSteps steps);
