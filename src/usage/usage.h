/* What a job used, against what it asked for. See docs/usage.md. */
#pragma once

#include "queue/job.h"

/* Prints it for one job, or for the tasks of an array together. */
void usage_show(Jobs jobs);

/* The sampler's file for the job with that number, in `folder`; or NULL. */
const char *usage_samples_path(const char *folder, const char *number);

/* Prints what that file alone shows. Gives the count of GPUs that were used, if others were not. */
long usage_show_samples(const char *path);
