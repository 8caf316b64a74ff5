/* Staying with a job that is in the queue, until it has ended or there is no point. */
#pragma once

#include "mark/preflight.h"
#include "queue/follow.h"

typedef struct {
    const char *id;
    const Script *script;
    const Site *site;  /* or NULL */
    bool is_ours;      /* we submitted it, so we may cancel it */
    const char *again; /* the command that follows it again, or NULL */
    const char *all;   /* its id and those of the jobs that wait for it, for scancel */
} Attendance;

/* Shows why it waits, and then its output. PASSED means only that it has ended, and `jobs` says
 * how. One that would never start is cancelled. After Ctrl-C the result has no summary. */
Result attend_job(const Attendance *attendance, Jobs *jobs);
