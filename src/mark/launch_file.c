#include "mark/launch_file.h"

#include <string.h>

#include "base/among.h"
#include "base/files.h"
#include "explain/explain.h"
#include "lint/lint.h"
#include "mark/attend.h"
#include "queue/direct.h"

enum { MOST_TASKS_NAMED = 10 };

/* The script and its arguments, as they are typed after a command. */
static const char *typed(const Plan *plan, bool with_dashes) {
    Strings words = {0};
    LIST_ADD(&words, plan->submission.script);
    if (with_dashes && plan->submission.arguments.count)
        LIST_ADD(&words, "--");
    strings_add_all(&words, plan->submission.arguments.items);
    return process_command_line(words.items);
}

/* The same for the same text, arguments and folder. It would replace a script's own comment. */
static const char *label(const Plan *plan) {
    Strings parts = {0};
    strings_add_all(&parts, WORDS(text_format("%s", path_real(".")), plan->script.text));
    LIST_ADD(&parts, text_format("%s", path_real(plan->submission.script)));
    strings_add_all(&parts, plan->submission.arguments.items);
    char *all = process_command_line(parts.items);
    return script_value(&plan->script, "comment")
               ? NULL
               : text_format("%08x", contents_checksum((Contents){all, strlen(all)}));
}

static bool lints_well(const Plan *plan) {
    Findings findings = lint_script(&plan->script, plan->has_queue ? plan->site : NULL, ".");
    LIST_EACH (finding, findings)
        say_finding(finding);
    return !lint_has_error(findings);
}

static Result run_queued(Plan *plan, Jobs *jobs) {
    Submission *submission = &plan->submission;
    Attendance attendance = {.script = &plan->script, .site = plan->site, .is_ours = true};
    submission->label = label(plan);
    submission->waits = script_value(&plan->script, "wait") != NULL;
    if (submission->label) {
        attendance.again = text_format("%s run %s", workspace_command(), typed(plan, true));
        attendance.id = submit_find_labelled(submission->label, false);
    }
    if (attendance.id)
        say("Job %s, from the same script and arguments, is in the queue already: following it.\n"
            "  to submit another: sbatch %s",
            attendance.id, typed(plan, false));
    Problem refusal = attendance.id ? NULL : submit_job(submission, &attendance.id);
    if (refusal) {
        say("%s", refusal);
        plan_explain_text(plan, "sbatch", refusal);
        return (Result){.verdict = VERDICT_FAILED, .summary = "sbatch gave no job to follow"};
    }
    attendance.all = attendance.id;
    return attend_job(&attendance, jobs);
}

static Result run_here(const Plan *plan, Jobs *jobs) {
    bool has_modules = plan_has_modules(plan) || (!plan->site && getenv("MODULESHOME"));
    say("The script runs directly on this machine, without Slurm%s.",
        has_modules ? "" : " or modules");
    Problem problem = direct_run(&plan->submission, &plan->script, has_modules, jobs);
    if (problem)
        return (Result){.verdict = VERDICT_FAILED, .summary = problem};
    if (interrupt_signal())
        say("\nThe job was stopped, and nothing of it is still running.");
    return (Result){.verdict = interrupt_signal() ? VERDICT_SKIPPED : VERDICT_PASSED};
}

/* How it went wrong, or NULL. A script without `set -e` ends well after a command has failed, so
 * its output counts too. */
static const char *fault_of(const Job *job, Findings findings) {
    if (text_equal(job->state, "FAILED") && job->status && !job->signal)
        return text_format("ended with exit status %d", job->status);
    if (!text_equal(job->state, "COMPLETED") && !text_equal(job->state, "UNKNOWN"))
        return text_format("ended as %s", job->state);
    bool shows_failure = findings.count && findings.items[0].severity == SEVERITY_ERROR;
    return shows_failure ? "ran to its end, but its output shows a failure" : NULL;
}

static void show_cause(Findings findings) {
    LIST_EACH (finding, findings) {
        if (text_equal(path_folder(finding->file), path_real(".")))
            finding->file = path_name(finding->file);
        say_finding(finding);
    }
}

static Result judge(const Plan *plan, Jobs jobs) {
    Strings failed = {0};
    const Job *first = NULL, *lost = NULL;
    const char *summary = NULL;
    LIST_EACH (job, jobs) {
        PoolMark mark = pool_mark();
        Findings findings = {0};
        explain_job(job, &plan->script, plan->site, &findings);
        const char *fault = fault_of(job, findings);
        bool is_wrong = fault != NULL;
        if (is_wrong && !first) {
            first = job;
            summary = text_format("job %s %s", job->id, fault);
            show_cause(findings);
        } else {
            pool_release(mark);
        }
        lost = text_equal(job->state, "UNKNOWN") ? job : lost;
        if (is_wrong && failed.count <= MOST_TASKS_NAMED)
            LIST_ADD(&failed, failed.count < MOST_TASKS_NAMED ? job->id : "and more");
    }
    const char *id = job_array_id(jobs.items);
    const char *usage = plan->has_queue && *jobs.items[0].nodes
                            ? text_format("see what it used: %s usage %s", workspace_command(), id)
                            : NULL;
    if (first) {
        if (failed.count > 1)
            summary = text_format("%s; these failed: %s", summary, text_join(failed, ", "));
        bool ran_out = among(first->state, "TIMEOUT OUT_OF_MEMORY");
        return (Result){VERDICT_FAILED, summary, ran_out ? usage : NULL, NULL};
    }
    if (lost)
        return (Result){VERDICT_SKIPPED,
                        text_format("Slurm forgot job %s before it said how it ended", lost->id),
                        "read its output", NULL};
    const char *all = jobs.count > 1 ? text_format("all %zu parts of ", jobs.count) : "";
    return (Result){
        VERDICT_PASSED,
        text_format("%sjob %s ended with exit status 0%s",
                    strchr(jobs.items[0].id, '_') ? text_replace(all, "parts", "tasks") : all, id,
                    plan->has_queue ? "" : ", without Slurm"),
        usage, NULL};
}

static Result see_through(Plan *plan) {
    if (!lints_well(plan))
        return (Result){VERDICT_FAILED, "it has a mistake, so it was not started",
                        "correct it as shown above, and run this again", NULL};
    Jobs jobs = {0};
    interrupt_catch();
    Result result = plan->has_queue ? run_queued(plan, &jobs) : run_here(plan, &jobs);
    if (result.verdict != VERDICT_PASSED && !result.summary)
        interrupt_pass_on();
    return result.verdict == VERDICT_PASSED ? judge(plan, jobs) : result;
}

Status launch_file(const char *path, Strings arguments, const Site *site, bool has_queue) {
    Plan plan = {.site = site,
                 .has_queue = has_queue,
                 .submission = {.folder = ".",
                                .script = *path == '-' ? path_join(".", path) : path,
                                .arguments = arguments}};
    Problem problem = script_read(path, &plan.script);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (has_queue)
        script_add_environment(&plan.script);
    Result result = see_through(&plan);
    say_verdict(result.verdict, "%s: %s", path, result.summary);
    if (result.next)
        say("  next: %s", result.next);
    return verdict_status(result.verdict);
}
