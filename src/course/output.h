/* Job outputs, and whether one of them completes a run that the lesson asks for. */
#pragma once

#include <time.h>

#include "course/key.h"

typedef struct {
    const char *path, *text;
    const char *job; /* "77" or "77_3"; NULL if neither its name nor its text says */
    time_t modified;
    bool ended;    /* it has the "== end of job" line */
    int status;    /* the exit status on that line */
    bool on_model; /* the CPU model made it, and no GPU */
} Output;

typedef LIST(Output) Outputs;

/* From the best to the worst. */
typedef enum {
    RUN_DONE,       /* also a failure that the lesson asks for */
    RUN_SKIPPED,    /* what it is for could not be done where it ran */
    RUN_UNFINISHED, /* it has no end marker */
    RUN_STALE,      /* it was right, but a source has changed since */
    RUN_WRONG,
} RunState;

typedef struct {
    RunState state;
    const char *reason; /* to follow "job 77 ": "ended with exit status 1"; NULL when done */
} Judgement;

Problem output_read(const char *path, Output *output);

/* Every *.out in a folder, the newest first. One that cannot be read is reported and left out. */
Outputs outputs_in(const char *folder);

/* "job 77 (vector-add-77.out)", or just the file's name. */
const char *output_label(const Output *output);

/* Whether this is the run's kind of output, by its `is` and `is_not`. */
bool output_fits(const Output *output, const Run *run);

/* Judges an output as that run's. `folder` holds the sources as they are now. */
Judgement output_judge(const Output *output, const Run *run, const char *folder);

/* The line that Make prints for a source: "source: CHECKSUM BYTES NAME", as POSIX cksum. */
Problem output_source_line(const char *folder, const char *name, const char **line);
