/* Waits for a job, showing its output as it comes. */
#pragma once

#include "queue/interrupt.h"
#include "queue/queue.h"

/* How the course's job scripts end their output. */
#define END_MARKER "== end of job"

typedef struct {
    const char *id;
    const char *marker; /* END_MARKER, or NULL for a script that prints none */
    bool quiet;         /* show nothing */
    double patience;    /* the seconds that it may wait in the queue; 0 for any time */
    /* Told each new reason for which it waits; false gives up. Can be NULL. */
    bool (*on_wait)(const Job *job, const void *context);
    const void *context;
} Follow;

typedef enum {
    FOLLOW_ENDED,
    FOLLOW_GAVE_UP,     /* it is still in the queue */
    FOLLOW_INTERRUPTED, /* after interrupt_catch; it is still in the queue or running */
} FollowEnd;

/* Follows a job, or an array's tasks one after another. `jobs` gets those that ended and then, if
 * we stopped early, the one that had not. One that Slurm forgot meanwhile has the state UNKNOWN.
 * The controller is asked ever less often, and an ended job's marker is given a minute to cross a
 * shared file system. */
Problem follow_job(const Follow *follow, Jobs *jobs, FollowEnd *end);
