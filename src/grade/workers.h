/* Doing many pieces of work side by side, and showing how far they have come. */
#pragma once

#include "base/status.h"
#include "base/text.h"

typedef struct {
    const char *doing; /* "Reading submissions" */
    size_t count;
    long at_once;
    Problem (*work)(size_t index, const void *context);
    const void *context;
} Workload;

/* Each piece runs in a process of its own, which ends with us, and so gives back only its Problem.
 * `problems` gets one for each, NULL where there was none. */
Problem workers_run(Workload load, Problem **problems);
