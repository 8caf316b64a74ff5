#include "mark/run_verdict.h"

#include "base/among.h"
#include "base/files.h"
#include "explain/explain.h"
#include "mark/output.h"

static Result failed(const Plan *plan, const Job *job, const char *summary) {
    Findings findings = {0};
    explain_job(job, &plan->script, plan->site, &findings);
    LIST_EACH (finding, findings) {
        if (text_equal(path_folder(finding->file), path_real(".")))
            finding->file = path_name(finding->file);
        say_finding(finding);
    }
    const char *cause = explain_root_cause(findings);
    bool explained = cause && !text_equal(cause, "unknown");
    return (Result){VERDICT_FAILED, summary, explained ? NULL : plan->run->nudge,
                    explained ? cause : text_format("run %s", plan->run->name)};
}

/* The cause is explained, but nothing is held against the student. */
static Result hindered(const Plan *plan, const Job *job, const char *summary) {
    failed(plan, job, summary);
    return (Result){VERDICT_SKIPPED, summary, "deal with that, and run this again", NULL};
}

/* Slurm has the last word: a script that it kills can still print PASSED and its marker. */
static bool slurm_objects(const Plan *plan, const Job *job) {
    if (text_equal(job->state, "FAILED"))
        return plan->run->fails == FAILS_NO;
    return !text_equal(job->state, "COMPLETED") && !text_equal(job->state, "UNKNOWN") &&
           (plan->run->fails == FAILS_NO || text_equal(job->state, "CANCELLED"));
}

static const char *success(const Plan *plan, const Output *output, const char *label) {
    const char *deed =
        output->status ? "failed, as the lesson expects" : "did what the lesson asks";
    return text_format("%s %s%s%s", label, deed, output->on_model ? ", on the CPU model" : "",
                       plan->has_queue ? "" : ", without Slurm");
}

/* `outputs` gains the job's, if it has one. */
static Result judge(const Plan *plan, const Job *job, Outputs *outputs) {
    Output output;
    if (among(job->state, "NODE_FAIL BOOT_FAIL PREEMPTED"))
        return hindered(plan, job, text_format("job %s ended as %s", job->id, job->state));
    if (!file_exists(job->output))
        return failed(plan, job,
                      text_format("job %s ended as %s, and left no output", job->id, job->state));
    Problem problem = output_read(job->output, &output);
    if (problem)
        return failed(plan, job, text_format("job %s cannot be marked: %s", job->id, problem));
    LIST_ADD(outputs, output);

    const char *label = text_format("job %s (%s)", job->id, path_name(job->output));
    Judgement judgement = output_judge(&output, plan->run, plan->exercise->folder);
    const char *summary = judgement.reason ? text_format("%s %s", label, judgement.reason) : NULL;
    if (judgement.state == RUN_HINDERED)
        return hindered(plan, job, summary);
    if (judgement.state != RUN_WRONG && slurm_objects(plan, job))
        return failed(plan, job, text_format("%s ended as %s", label, job->state));
    if (judgement.state == RUN_SKIPPED)
        return (Result){.verdict = VERDICT_SKIPPED, .summary = summary};
    if (judgement.state == RUN_STALE)
        return (Result){VERDICT_FAILED, summary, "run this again, to try the file as it is now",
                        NULL};
    if (judgement.state != RUN_DONE)
        return failed(plan, job, summary);
    if (!output_fits(&output, plan->run))
        return failed(plan, job, text_format("%s is not the job that the lesson asks for", label));
    return (Result){.verdict = VERDICT_PASSED, .summary = success(plan, &output, label)};
}

Result run_verdict(const Plan *plan, Jobs jobs) {
    Outputs outputs = {0};
    Result first = judge(plan, &jobs.items[0], &outputs);
    if (first.verdict != VERDICT_PASSED || jobs.count == 1)
        return first;
    for (size_t i = 1; i < jobs.count; i++) {
        Result result = judge(plan, &jobs.items[i], &outputs);
        if (result.verdict != VERDICT_PASSED)
            return result;
    }
    const char *alike = outputs_alike(outputs, plan->run);
    if (alike)
        return (Result){VERDICT_FAILED, text_format("the array %s", alike), plan->run->nudge,
                        text_format("run %s", plan->run->name)};
    first.summary =
        text_format("%s, as did the other %zu of its array", first.summary, jobs.count - 1);
    return first;
}
