/* Asks Slurm's own commands about jobs. It needs no accounting database. */
#pragma once

#include "base/process.h"
#include "queue/job.h"
#include "script/script.h"

/* Runs one of Slurm's commands, without the user's own defaults for it: SQUEUE_STATES,
 * SLURM_TIME_FORMAT and their kin. It is the one way to run any but sbatch, whose environment is
 * the job's. The Problem is what it said if it failed, or that it hung. */
Problem queue_ask(const char *const *arguments, Outcome *answer);

/* What it prints, or "" if it fails. */
const char *queue_says(const char *const *arguments);

/* Whether this machine belongs to a cluster, even one whose controller is down just now. */
bool queue_exists(void);

/* Refuses what has not the form of "77" or "77_3". */
Problem queue_check_id(const char *id);

/* The job "77" or "77_3", or all the tasks of the array "77", in order. There are none if Slurm has
 * never heard of it or has forgotten it. A Problem means that Slurm could not be asked. */
Problem queue_look_up(const char *id, Jobs *jobs);

/* The same from sacct alone, which queue_look_up turns to once the controller has forgotten a job,
 * minutes after its end. There are none where the cluster keeps no accounts. */
Jobs queue_look_up_accounts(const char *id);

/* Any of sacct's columns, for the job and each of its steps. Each row is a text for queue_field. */
Problem queue_look_up_steps(const char *id, const char *columns, Strings *rows);

/* The script as it was submitted, where Slurm still has that; else its file as it is now. */
bool queue_read_script(const Job *job, Script *script);

/* One of the user's jobs. An array is one entry. */
typedef struct {
    const char *id;
    const char *folder;  /* where it runs */
    const char *command; /* the script's whole path; older Slurm adds its arguments */
    const char *comment; /* from --comment, or "" */
} QueuedJob;

typedef LIST(QueuedJob) QueuedJobs;

/* Those that wait or run, the oldest first; `with_ended`, all that the controller still knows. */
Problem queue_own_jobs(bool with_ended, QueuedJobs *jobs);

/* Those that wait or run in `folder`. */
Problem queue_from_folder(const char *folder, QueuedJobs *jobs);

Problem queue_cancel(const char *id);

/* Whether BACKEND=cpu has chosen the CPU model, so that no job started from here has a GPU. */
bool queue_on_model(void);
