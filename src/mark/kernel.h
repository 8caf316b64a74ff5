/* Marking a student's kernel file: on the CPU model first, then on a GPU. See docs/kernels.md. */
#pragma once

#include "base/jail.h"
#include "course/exercise.h"

typedef enum {
    KERNEL_HERE,     /* the model, then this machine's GPU if it has one */
    KERNEL_CPU_ONLY, /* --cpu */
    KERNEL_GPU_TOO,  /* --gpu: as KERNEL_HERE, but through a Slurm job if there is no GPU here */
} KernelPlace;

typedef struct {
    const char *name; /* of the student's function */
    const char *spec; /* the exercise's spec.cu */
    const char *file; /* the student's NAME.cu, or what --file names */
    const char *site; /* the working copy's site file, or NULL */
    KernelPlace place;
    bool quiet; /* the report is only given back */

    /* For a submission that is being graded; otherwise NULL. */
    const Jail *jail;  /* in which it is read, built and run */
    const char *judge; /* the folder with the compiled spec, and a supervisor of the instructor's */
    const char *own;   /* the real path of the folder from which it may include files */
} KernelCheck;

typedef struct {
    /* STATUS_FINE: it passed everywhere it ran. STATUS_WRONG: it failed, or does not compile.
     * STATUS_USAGE: it cannot be read. STATUS_CANNOT: it needs a GPU and none was to be had, or the
     * check was hindered. */
    Status status;
    bool hindered;            /* this machine or the spec failed before the model had had its say */
    const char *show_options; /* with which `warpshop show` draws its failure; NULL if it cannot */
    bool compiled;            /* a failure came from running it */
    const char *report;       /* all that was, or would have been, printed */
    const char *gpu_sources;  /* if a GPU passed it, the `source:` lines of what was checked */
} KernelResult;

/* For an exercise that has a kernel. */
KernelCheck kernel_of(const Exercise *exercise, const char *file);

/* Marks the file, and prints the verdicts. It changes none of the student's files. */
KernelResult kernel_check(const KernelCheck *check);
