/* A job, read from what scontrol and sacct say of it. */
#pragma once

#include "base/text.h"

/* A text that Slurm does not give is "". */
typedef struct {
    const char *id; /* "77"; "77_3" for a task; "77_[4-6%2]" for tasks that have not started */
    const char *name;
    const char *state;  /* Slurm's word: PENDING, RUNNING, COMPLETED, FAILED, TIMEOUT, ... */
    const char *reason; /* Slurm's word for why it waits or failed: "Resources" */
    int status, signal; /* how its script ended */
    const char *nodes;
    const char *folder;          /* where it runs */
    const char *output, *errors; /* whole paths, with %j and its kin filled in */
    const char *details;         /* for job_detail */
} Job;

typedef LIST(Job) Jobs;

/* The value of a Field=value in what scontrol shows, or "". */
const char *queue_field(const char *text, const char *field);

/* Any other field, as scontrol names it ("Partition", "TimeLimit", "Dependency", "StartTime"). */
const char *job_detail(const Job *job, const char *field);

bool job_is_waiting(const Job *job);
bool job_has_ended(const Job *job);

/* Fills in a pattern such as %x-%j.out for a job whose id, name and folder are set. `number` is its
 * %j, which for a task is not the array's. */
const char *job_output_path(const Job *job, const char *number, const char *pattern);

/* Sets its output and errors to the files under its folder that are named for `id`, if any are. */
bool job_find_outputs(Job *job, const char *id);

/* Read what `scontrol show job` prints, and what sacct does with our options. */
Jobs queue_parse_scontrol(const char *text);
Jobs queue_parse_sacct(const char *text);
