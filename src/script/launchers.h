/* Programs that start several processes, such as srun, mpirun and torchrun, and how many. */
#pragma once

#include "script/script.h"

/* What one of a launcher's options says. All zero if it is not given. */
typedef struct {
    const char *option; /* as typed: "--nproc_per_node" */
    const char *value;  /* as typed: "4", "$N", "auto" */
    long number;        /* if that is one, or a variable that is set once to one; else 0 */
    Word word;          /* what holds the number, at its end: --nproc_per_node=4, 4 or N=4 */
    long line;          /* of the option */
    bool expands;       /* the job script's own shell fills in the value */
} LaunchCount;

typedef struct {
    const char *name;            /* "torchrun", "accelerate launch" */
    const ShellCommand *command; /* the script's, which runs it or holds it in a quoted string */
    Words options;               /* the words between it and its program */
    LaunchCount per_node, total; /* its processes */
    LaunchCount nodes, rank;     /* how many nodes take part, and which of them this is */
    bool gpu_each;               /* each process takes a GPU of its own; MPI's ranks may share */
    bool spreads;                /* it starts processes on the job's other nodes too */
    bool stored;                 /* it is in a variable's value, for a later command to run */
} Launcher;

typedef LIST(Launcher) Launchers;

/* In order; `srun torchrun` gives two. It looks through containers, `bash -c "..."` and
 * LAUNCH="torchrun ...". */
Launchers script_launchers(const Script *script);

/* The fewest processes that it must start on some node, if it has `nodes` of them; 0 if unknown. */
long launcher_per_node(const Launcher *launcher, long nodes);
