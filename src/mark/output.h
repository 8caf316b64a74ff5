/* Job outputs, and whether one of them completes a run that the lesson asks for. */
#pragma once

#include <time.h>

#include "course/key.h"

typedef struct {
    const char *path, *text;
    const char *job;   /* "77" or "77_3"; NULL if neither its name nor its text says */
    const char *array; /* "77" for one that is named as a task's, else NULL */
    long task;
    time_t modified, job_modified; /* the second is the latest of its array's */
    const char *stop;              /* the line in which Slurm says that it ended the job, or NULL */
    bool ended;                    /* it has the "== end of job" line */
    int status;                    /* the exit status on that line */
    bool on_model;                 /* the CPU model made it, and no GPU */
} Output;

typedef LIST(Output) Outputs;

/* From the best to the worst. */
typedef enum {
    RUN_DONE,       /* also a failure that the lesson asks for */
    RUN_SKIPPED,    /* what it is for could not be done where it ran */
    RUN_HINDERED,   /* a full disk or a failed node kept it from its end */
    RUN_UNFINISHED, /* it has no end marker */
    RUN_STALE,      /* it was right, but a source has changed since */
    RUN_WRONG,
} RunState;

typedef struct {
    RunState state;
    const char *reason; /* to follow "job 77 ": "ended with exit status 1"; NULL when done */
} Judgement;

Problem output_read(const char *path, Output *output);

/* Every *.out in a folder, the newest job first, with an array's tasks together. One that cannot be
 * read is reported and left out. */
Outputs outputs_in(const char *folder);

/* That one of them and, if it is an array's first, the other tasks'. */
Outputs outputs_of_job(Outputs outputs, const Output *first);

/* "job 77 (vector-add-77.out)", or just the file's name. */
const char *output_label(const Output *output);

/* Whether its job ran to its end, with status 0. */
bool output_ended_well(const Output *output);

/* Whether this is the run's kind of output, by its `is` and `is_not`. */
bool output_fits(const Output *output, const Run *run);

/* Judges an output as that run's. `folder` holds the sources as they are now; with NULL they are
 * not compared. */
Judgement output_judge(const Output *output, const Run *run, const char *folder);

/* As a Judgement's reason, if two of an array's tasks print the same for the run's `differs`. */
const char *outputs_alike(Outputs tasks, const Run *run);
