#include "mark/attend.h"

#include <string.h>

#include "explain/explain.h"

/* Left in the queue, it would be taken for the student's next attempt. */
static Result withdraw(const Attendance *attendance, const Job *job) {
    const char *id = attendance->id;
    bool cancelled = attendance->is_ours && !queue_cancel(id);
    return (Result){VERDICT_FAILED,
                    text_format("job %s would never start%s", id,
                                cancelled ? ", so it has been cancelled" : ""),
                    cancelled ? NULL : text_format("cancel it: scancel %s", id),
                    text_format("waiting %s", job->reason)};
}

Result attend_job(const Attendance *attendance, Jobs *jobs) {
    const char *id = attendance->id, *again = attendance->again;
    Follow follow = {.id = id,
                     .marker = strstr(attendance->script->text, END_MARKER) ? END_MARKER : NULL,
                     .on_wait = explain_on_wait,
                     .context = attendance->site};
    FollowEnd end = FOLLOW_ENDED;
    Problem problem = follow_job(&follow, jobs, &end);
    if (problem)
        return (Result){VERDICT_SKIPPED, text_format("lost sight of job %s: %s", id, problem),
                        text_format("look for it with 'squeue --me'%s",
                                    again ? text_format("; '%s' follows it again", again) : ""),
                        NULL};
    if (end == FOLLOW_ENDED)
        return (Result){.verdict = VERDICT_PASSED};
    const Job *job = &jobs->items[jobs->count - 1];
    if (end == FOLLOW_GAVE_UP)
        return withdraw(attendance, job);
    say("\nJob %s is still %s: only the watching has stopped.", id,
        job_is_waiting(job) ? "waiting in the queue" : "running");
    if (again)
        say("  to follow it again: %s", again);
    say("  to cancel it:       scancel %s", attendance->all);
    return (Result){.verdict = VERDICT_SKIPPED};
}
