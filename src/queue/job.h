/* A job, as scontrol or sacct describes it. queue_look_up, in queue.h, gives one. */
#pragma once

#include "base/text.h"

/* What Slurm gives as the task of a job that has none. */
#define NO_TASK "4294967294"

/* A text that Slurm does not give is "". */
typedef struct {
    /* "77"; "77_3" for a task; "77_[4-6%2]" for tasks that have not started, or just "77" if they
     * were cancelled and Slurm no longer knows which they were. */
    const char *id;
    const char *number; /* its %j, which for a task is not the array's */
    const char *name;
    const char *state;  /* Slurm's word: PENDING, RUNNING, COMPLETED, FAILED, TIMEOUT, ... */
    const char *reason; /* Slurm's word for why it waits or failed: "Resources" */
    int status, signal; /* how its script ended */
    const char *nodes;
    const char *folder;          /* where it runs */
    const char *script;          /* the path of its script, if that file is still there */
    const char *output, *errors; /* whole paths, with %j and its kin filled in */
    const char *details;         /* for job_detail */
} Job;

typedef LIST(Job) Jobs;

/* The value of a Field=value in what scontrol shows, or "". */
const char *queue_field(const char *text, const char *field);

/* Any other field, as scontrol names it ("Partition", "TimeLimit", "Dependency", "StartTime").
 * A job from sacct has those that record.c lists. */
const char *job_detail(const Job *job, const char *field);

/* What it was given or, until then, what it asks for: "cpu=2,mem=8G,node=1,gres/gpu=1". */
const char *job_resources(const Job *job);

/* The amount of one resource in such a list, or "". */
const char *queue_resource(const char *resources, const char *name);

/* "77" of "77_3", and of "77". */
const char *job_array_id(const Job *job);

bool job_is_waiting(const Job *job);
bool job_has_ended(const Job *job);

/* Fills in a pattern such as %x-%j.out, or Slurm's own if it is NULL, for a job whose id, number,
 * name and folder are set. */
const char *job_output_path(const Job *job, const char *pattern);

/* Sets its output and errors to the files under its folder that are named for `id`, if any are. */
bool job_find_outputs(Job *job, const char *id);
