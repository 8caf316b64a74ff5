/* Asks Slurm's own commands about jobs. It needs no accounting database. */
#pragma once

#include "base/process.h"
#include "queue/job.h"

/* Runs one of Slurm's commands. The Problem is what it said if it failed, or that it hung. */
Problem queue_ask(const char *const *arguments, Outcome *answer);

/* Whether this machine belongs to a cluster, even one whose controller is down just now. */
bool queue_exists(void);

/* The job "77" or "77_3", or all the tasks of the array "77", in order. There are none if Slurm has
 * never heard of it or has forgotten it. A Problem means that Slurm could not be asked. */
Problem queue_look_up(const char *id, Jobs *jobs);

/* One of the user's jobs that waits or runs. An array is one entry. */
typedef struct {
    const char *id;
    const char *command; /* the script's whole path; older Slurm adds its arguments */
    const char *comment; /* from --comment, or "" */
} QueuedJob;

typedef LIST(QueuedJob) QueuedJobs;

/* Those that were submitted from `folder`, the oldest first. */
Problem queue_from_folder(const char *folder, QueuedJobs *jobs);

Problem queue_cancel(const char *id);

/* Whether BACKEND=cpu has chosen the CPU model, so that no job started from here has a GPU. */
bool queue_on_model(void);
