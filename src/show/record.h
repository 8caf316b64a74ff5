/* Running something on the CPU model for its trace. */
#pragma once

#include "base/process.h"
#include "course/exercise.h"
#include "show/trace.h"

typedef struct {
    long block;    /* the first of each launch whose reads are wanted */
    Strings sizes; /* of an exercise's function; none to let the checker choose */
} Wish;

/* Each prints what stands in the way of a trace, if anything does, and gives the status for that.
 * Otherwise it gives STATUS_FINE, whatever the kernels did. */

/* The function of a kernel exercise, from that file. */
Status record_kernel(const Exercise *exercise, const char *file, Wish wish, Trace *trace);

/* The first of an exercise's own programs in which the model finds a mistake, or else the first. */
Status record_exercise(const Exercise *exercise, Wish wish, Trace *trace);

/* A program that has been built from `source`, and perhaps from other files. */
Status record_program(const char *source, Process process, Wish wish, Trace *trace);
