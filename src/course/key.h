/* An exercise's key.txt: the steps that are marked, and the hints. See docs/authoring.md. */
#pragma once

#include "base/keyvalue.h"

typedef enum { FAILS_NO, FAILS_YES, FAILS_EITHER } Failing;

/* A job that the lesson asks for. */
typedef struct {
    const char *name, *about;
    const char *script;         /* NULL for the site's .sbatch; see exercise_script */
    const char *after;          /* the run that it waits for, or NULL */
    const char *nudge;          /* or NULL */
    const char *differs;        /* what no two tasks of its array may print alike, or NULL */
    Strings options, arguments; /* for sbatch, and for the script */
    Strings needs;              /* gpu, slurm, python:MODULE, tool:PROGRAM */
    Strings is, is_not, shows, sources;
    Failing fails;
    bool optional;
    bool on_model; /* it is meant for the CPU model, so a pass there is a full one */
} Run;

typedef enum { STEP_RUN, STEP_QUESTION, STEP_SCRIPT, STEP_KERNEL } StepKind;

typedef struct {
    StepKind kind;
    const char *name;
    const Section *section;
    bool optional;
    double points; /* for `warpshop grade` */
} Step;

/* What a right kernel earns on top, if it reaches that share of the baseline's speed. */
typedef struct {
    double points, percent;
} SpeedPoints;

typedef LIST(SpeedPoints) SpeedScale;

typedef struct {
    const Document *document;
    const char *title;
    long minutes;
    LIST(Step) steps; /* in the order that they are marked */
    LIST(Run) runs;   /* the first is the exercise's main job */
    Strings hints;
    bool is_withheld; /* it is a graded exercise's, as students have it: with no answers or hints */
} Key;

/* Reads a key and refuses one that could not be marked. A Problem starts "path:line: ". */
Problem key_read(const char *path, Key *key);
Problem key_parse(const char *path, const char *text, size_t size, Key *key);

/* The run or step of that name, or NULL. With a NULL name, the first. */
const Run *key_run(const Key *key, const char *name);
const Step *key_step(const Key *key, StepKind kind, const char *name);

/* The names of the steps of one kind, in order. */
Strings key_names(const Key *key, StepKind kind);

SpeedScale key_speed_scale(const Step *kernel);

/* Whether a `yes` or `no` entry is there and says yes. */
bool key_flag(const Section *section, const char *name);
