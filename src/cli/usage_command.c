#include <string.h>

#include "cli/command.h"
#include "queue/queue.h"
#include "usage/usage.h"

/* Where Slurm has nothing, the sampler's file may still be here. */
static Status show_samples_alone(const char *id, Status status, const char *why) {
    const char *path = usage_samples_path(".", id);
    if (!path)
        return complain(status, "%s, and there is no gpu-%s.csv here", why, id);
    say("This is just from %s: %s.", path, why);
    usage_show_samples(path);
    return STATUS_FINE;
}

static Status run(const Call *call) {
    const char *id = call_operand(call, 0);
    Problem problem = queue_check_id(id);
    if (problem)
        return complain(STATUS_USAGE, "%s; sacct lists yours", problem);
    if (!queue_exists())
        return show_samples_alone(id, STATUS_CANNOT, "this machine has no Slurm to ask");
    Jobs jobs;
    problem = queue_look_up(id, &jobs);
    if (problem)
        return show_samples_alone(id, STATUS_CANNOT, problem);
    /* The controller forgets an array's early tasks while later ones run. */
    Jobs accounted = jobs.count && strchr(jobs.items[0].id, '_') && !strchr(id, '_')
                         ? queue_look_up_accounts(id)
                         : (Jobs){0};
    if (accounted.count > jobs.count)
        jobs = accounted;
    if (!jobs.count)
        return show_samples_alone(id, STATUS_USAGE,
                                  text_format("Slurm knows no job %s, or has forgotten it", id));
    usage_show(jobs);
    return STATUS_FINE;
}

const Command usage_command = {
    .name = "usage",
    .operands = "JOBID",
    .summary = "show what a job used against what it asked for, and what to ask next time",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = 1,
    .run = run,
};
