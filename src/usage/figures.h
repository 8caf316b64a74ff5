/* What Slurm has of a job's request and use. */
#pragma once

#include <math.h>

#include "queue/job.h"

/* A figure that Slurm does not have is NAN. Memory is in MiB, and that of the host is one node's.
 */
typedef struct {
    double seconds, limit;
    double cpus, busy_cpus; /* the second is an average over its time */
    double memory, most_memory;
    double nodes, gpus;
    double gpu_use, gpu_memory; /* the highest that were sampled; the first in per cent */
} Figures;

/* `steps` are the rows that sacct has for the job, with FIGURE_COLUMNS; there may be none. */
#define FIGURE_COLUMNS "JobID,TotalCPU,NNodes,MaxRSS,TRESUsageInTot,TRESUsageInMax"
Figures figures_of(const Job *job, Strings steps);

/* Raises each use in `most` to that of another task of the array. */
void figures_raise(Figures *most, const Figures *task);
