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

void verdicts_print(const Marking *marking, MarkedSteps steps);

/* Only that one thing, for `warpshop watch`. */
void verdicts_print_first(const Marking *marking, MarkedSteps steps);
