#include "mark/launch.h"

#include "base/files.h"
#include "base/lock.h"
#include "course/progress.h"
#include "mark/attend.h"
#include "mark/run_verdict.h"
#include "mark/trouble.h"
#include "queue/direct.h"

enum { LONGEST_BUILD_SECONDS = 1800 };

typedef struct {
    Plan plan;
    const char *id; /* once it is in the queue, or has been run */
    bool attached;  /* it was in the queue before we began */
} Launch;

/* A run and those that it waits for, in the order that they will run. */
typedef LIST(Launch) Chain;

/* Its verdict has no summary: Ctrl-C came first, and what became of the job has been said. */
static const Result INTERRUPTED = {.verdict = VERDICT_SKIPPED};

static const char *own_command(const Launch *launch) {
    return exercise_run_command(launch->plan.exercise, launch->plan.run);
}

/* A job that is queued already has its dependency, so the chain starts there. */
static Problem plan_chain(Plan wanted, Chain *chain) {
    const Key *key = &wanted.exercise->key;
    Chain backwards = {0};
    for (const Run *run = wanted.run; run;) {
        Launch launch = {0};
        if (backwards.count == key->runs.count)
            return text_format("%s: its runs wait for each other", key->document->path);
        TRY(plan_make(wanted.exercise, run, wanted.site, wanted.has_queue, &launch.plan));
        if (wanted.has_queue)
            TRY(submit_find_queued(&launch.plan.submission, &launch.id));
        launch.attached = launch.id != NULL;
        LIST_ADD(&backwards, launch);
        run = run->after && !launch.attached ? key_run(key, run->after) : NULL;
    }
    for (size_t i = backwards.count; i > 0; i--)
        LIST_ADD(chain, backwards.items[i - 1]);
    return NULL;
}

static Result check_first(Launch *launch, const Chain *chain) {
    (void)chain;
    if (!launch->attached)
        return preflight(&launch->plan);
    say("Job %s, from %s, is in the queue already: following it, and submitting no other.",
        launch->id, launch->plan.submission.script);
    return (Result){.verdict = VERDICT_PASSED};
}

static const char *id_before(const Launch *launch, const Chain *chain) {
    return launch == chain->items ? NULL : launch[-1].id;
}

static Result enqueue(Launch *launch, const Chain *chain) {
    Plan *plan = &launch->plan;
    if (!plan->has_queue || launch->attached)
        return (Result){.verdict = VERDICT_PASSED};
    plan->submission.after = id_before(launch, chain);
    Problem refusal = submit_job(&plan->submission, &launch->id);
    if (!refusal)
        return (Result){.verdict = VERDICT_PASSED};
    say("%s", refusal);
    const char *cause = plan_explain_text(plan, "sbatch", refusal);
    return (Result){VERDICT_FAILED, text_format("sbatch did not take %s", plan->submission.script),
                    NULL, cause ? cause : "sbatch"};
}

static Result follow_queued(const Launch *launch, const Chain *chain) {
    const Plan *plan = &launch->plan;
    const Launch *last = &chain->items[chain->count - 1];
    Strings ids = {0};
    for (const Launch *left = launch; left <= last; left++)
        LIST_ADD(&ids, left->id);
    Attendance attendance = {.id = launch->id,
                             .script = &plan->script,
                             .site = plan->site,
                             .is_ours = !launch->attached,
                             .again = own_command(last),
                             .all = text_join(ids, " ")};
    Jobs jobs;
    Result result = attend_job(&attendance, &jobs);
    return result.verdict == VERDICT_PASSED ? run_verdict(plan, jobs) : result;
}

static Result run_here(Launch *launch, const Chain *chain) {
    Plan *plan = &launch->plan;
    Jobs jobs;
    say("The script runs directly on this machine, without Slurm%s.",
        plan_has_modules(plan) ? "" : " or modules");
    plan->submission.after = id_before(launch, chain);
    Problem problem = direct_run(&plan->submission, &plan->script, plan_has_modules(plan), &jobs);
    if (problem)
        return (Result){trouble_in(problem) ? VERDICT_SKIPPED : VERDICT_FAILED, problem, NULL,
                        "not-started"};
    if (interrupt_signal()) {
        say("\nThe job was stopped, and nothing of it is still running.");
        return INTERRUPTED;
    }
    launch->id = jobs.items[0].id;
    return run_verdict(plan, jobs);
}

static void announce(const Launch *launch, Result result) {
    const Plan *plan = &launch->plan;
    say_verdict(result.verdict, "%s, run %s: %s", plan->exercise->name, plan->run->name,
                result.summary);
    if (result.next)
        say("  next: %s", result.next);
    Event event = {.kind = EVENT_RUN};
    if (result.cause)
        LIST_ADD(&event.causes, result.cause);
    if (result.verdict != VERDICT_SKIPPED)
        progress_record(plan->exercise, event);
}

static Result see_through(Launch *launch, const Chain *chain) {
    Result result = launch->plan.has_queue ? follow_queued(launch, chain) : run_here(launch, chain);
    if (result.verdict == VERDICT_PASSED)
        announce(launch, result);
    return result;
}

/* Jobs that wait for one that failed would stay in the queue for ever. */
static void cancel_those_after(const Launch *launch, const Chain *chain) {
    while (++launch < chain->items + chain->count)
        if (launch->id && !queue_cancel(launch->id))
            say("Job %s waited for it, and has been cancelled.", launch->id);
}

/* Takes each run of the chain through one stage, and stops at the first that does not pass. */
static Status pass_stage(const Chain *chain, Result (*stage)(Launch *, const Chain *)) {
    LIST_EACH (launch, *chain) {
        Result result = stage(launch, chain);
        if (interrupt_signal() && stage == check_first) {
            say("\nStopped before any job was submitted.");
            result = INTERRUPTED;
        }
        if (result.verdict == VERDICT_PASSED)
            continue;
        if (!result.summary)
            interrupt_pass_on();
        announce(launch, result);
        if (result.verdict == VERDICT_SKIPPED)
            return STATUS_CANNOT;
        cancel_those_after(launch, chain);
        return STATUS_WRONG;
    }
    return STATUS_FINE;
}

/* From the look at the queue until the job is in it, so that a second command finds it there. */
static Problem take_turn(const Exercise *exercise, Lock *lock) {
    const char *folder = path_join(exercise->folder, "build");
    TRY(folder_make(folder));
    return lock_take(path_join(folder, "submitting.lock"), LONGEST_BUILD_SECONDS, lock);
}

Status launch_run(const Exercise *exercise, const Run *run, const Site *site, bool has_queue) {
    Chain chain = {0};
    Lock lock = {-1};
    Problem problem = has_queue ? take_turn(exercise, &lock) : NULL;
    if (problem)
        return complain(STATUS_CANNOT, "%s", problem);
    problem = plan_chain(
        (Plan){.exercise = exercise, .run = run, .site = site, .has_queue = has_queue}, &chain);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (!text_equal(path_real("."), path_real(exercise->folder)))
        say("$ cd %s", text_shell_word(exercise->folder));
    interrupt_catch();
    Status status = pass_stage(&chain, check_first);
    if (status == STATUS_FINE)
        status = pass_stage(&chain, enqueue);
    lock_release(&lock);
    if (status == STATUS_FINE)
        status = pass_stage(&chain, see_through);
    if (status == STATUS_FINE)
        say("  next: %s check %s", workspace_command(), exercise->number);
    return status;
}
