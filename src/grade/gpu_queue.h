/* The built kernels that wait in a work folder's queue/, and the job array that runs them. */
#pragma once

#include "base/jail.h"
#include "grade/grade.h"

/* Why no GPU is to be had here, or NULL. */
Problem gpu_queue_possible(const Site *site);

/* Waits for an array that an interrupted run left at work, and empties the queue. */
Problem gpu_queue_begin(const char *work, const Site *site);

/* Runs them in one job array, or on this machine's GPU where there is no Slurm. */
Problem gpu_queue_run(const char *work, const GradeRequest *request, JailRules rules);

/* What a task of the array does: `share` is "1/4", for the second of four. */
Problem gpu_queue_task(const char *work, const char *share);
