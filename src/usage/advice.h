/* The #SBATCH lines for a job's next run. */
#pragma once

#include "script/script.h"
#include "usage/figures.h"

/* Below this, Slurm's samples, usually 30 s apart, may have missed the peak. */
enum { SHORTEST_MEASURED_SECONDS = 60 };

typedef struct {
    Figures figures;
    const char *state;
    const Script *script; /* whose options the lines keep to; it can be empty */
    long most_seconds;    /* the partition's limit, or 0 */
    long gpus_used;       /* in the node that was sampled, if others there were not; else 0 */
} Evidence;

/* Only a job that ran to its end is told to ask for less. */
Strings advice_lines(const Evidence *evidence);
