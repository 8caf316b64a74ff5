/* Submitting a job. follow.h waits for it, and direct.h stands in where there is no Slurm. */
#pragma once

#include "base/process.h"
#include "queue/queue.h"

typedef struct {
    const char *folder; /* where sbatch is typed */
    const char *script; /* from there */
    Strings options;    /* for sbatch */
    Strings arguments;  /* for the script */
    const char *after;  /* the id of a job that must succeed first, or NULL */
    const char *label;  /* tells it from other jobs of the same script; or NULL */
    bool waits;         /* the script has --wait, so sbatch stays until the job has ended */
} Submission;

/* Prints the sbatch command, runs it, and gives the job's id. Where sbatch refuses, the Problem is
 * what it said, ready for explain_text. */
Problem submit_job(const Submission *submission, const char **id);

/* The id of the user's newest job with this label that waits or runs, or `or_ended`; or NULL. */
const char *submit_find_labelled(const char *label, bool or_ended);

/* The id of such a job that is in the queue already, or NULL. */
Problem submit_find_queued(const Submission *submission, const char **id);
