/* Slurm gives one reason both for a job that waits its turn under a limit, and for one that is over
 * that limit all by itself. This tells them apart. */
#pragma once

#include "queue/job.h"

/* For a waiting job that could not start even if no other ran: which limit it is over, as in "it
 * needs mem=8192M, and the QOS normal has MaxTRESPU=mem=4096M". Otherwise, or in doubt, NULL. */
const char *job_over_limit(const Job *job);

/* The same for a job that is on hold, and so has no reason yet: every limit of its QOS and its
 * account is tried. */
const char *job_over_any_limit(const Job *job);
