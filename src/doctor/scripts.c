/* Putting each of the course's jobs to Slurm. sbatch takes a job that is over a limit and leaves it
 * waiting for ever, so each is also submitted on hold, measured against the limits, and cancelled.
 */
#include <string.h>

#include "base/pattern.h"
#include "course/site_words.h"
#include "doctor/stages.h"
#include "lint/lint.h"
#include "mark/preflight.h"
#include "queue/interrupt.h"
#include "queue/limits.h"
#include "site/site_options.h"

enum { SBATCH_SECONDS = 120 };

static const char ASK_FOR_MORE[] =
    "name another account or qos in the site file, or ask the cluster team to raise the limit";

/* What sbatch has against it, or NULL. */
static const char *ask_sbatch(const Submission *submission, const char *const *options,
                              const char **said) {
    Strings words = {0};
    LIST_ADD(&words, "sbatch");
    strings_add_all(&words, options);
    strings_add_all(&words, submission->options.items);
    LIST_ADD(&words, submission->script);
    Outcome outcome;
    TRY(process_run((Process){.arguments = words.items,
                              .folder = submission->folder,
                              .environment = WORDS("SBATCH_WAIT"),
                              .mode = OUTPUT_MERGED,
                              .time_limit = SBATCH_SECONDS},
                    &outcome));
    *said = outcome.output;
    return outcome.timed_out ? "sbatch did not answer" : outcome.status ? outcome.output : NULL;
}

/* Adds the job to `held`, if Slurm takes it. */
static Check hold(const Exam *exam, const char *name, const Submission *submission, Jobs *held) {
    const char *said, *id;
    /* Without --begin, --test-only refuses a job that sbatch itself would take. */
    const char *refusal = ask_sbatch(
        submission,
        WORDS("--test-only", exam->opening ? text_format("--begin=%s", exam->opening) : NULL),
        &said);
    if (!refusal)
        refusal = ask_sbatch(submission,
                             WORDS("--hold", "--parsable", "--job-name=doctor", "--mail-type=NONE"),
                             &said);
    if (refusal || !(id = pattern_group("^([0-9]+)(;.*)?$", said))) {
        Check check = exam_explained(exam, name, refusal ? refusal : said, REDRAFT);
        check.summary = text_format("sbatch refuses it: %s", check.summary);
        return check;
    }
    Jobs found = {0};
    Problem problem = queue_look_up(id, &found);
    Job job = found.count ? found.items[0] : (Job){.details = ""};
    job.id = id;
    LIST_ADD(held, job);
    if (!found.count)
        return (Check){name, VERDICT_SKIPPED, problem ? problem : "Slurm took it, and then lost it",
                       "try again later", false};
    const char *over = job_over_any_limit(&job);
    if (over)
        return (Check){name, VERDICT_FAILED, text_format("it would never start: %s", over),
                       ASK_FOR_MORE, false};
    return (Check){.name = name, .verdict = VERDICT_PASSED};
}

static void cancel(Jobs held) {
    LIST_EACH (job, held)
        if (queue_cancel(job->id))
            say("Job %s is on hold, and no longer wanted: cancel it with 'scancel %s'.", job->id,
                job->id);
}

Check examine_gpu_job(Exam *exam) {
    Submission submission = {.folder = exam->folder, .script = DOCTOR_JOB};
    const char *reservation = site_value(exam->site, "reservation");
    if (reservation)
        LIST_ADD(&submission.options, text_format("--reservation=%s", reservation));
    Jobs held = {0};
    Check check = hold(exam, "account", &submission, &held);
    if (held.count)
        exam->sample = held.items[0];
    cancel(held);
    return check;
}

/* For a script that the student has yet to write: the doctor's own, with what the key asks for. */
static Submission stand_in(const Exam *exam, const Step *step, Submission submission) {
    Strings options = {0}, directives = section_values(step->section, "directive");
    Directives none = site_no_gpu_options(exam->site);
    if (text_equal(section_value(step->section, "gpus"), "0"))
        LIST_EACH (option, none)
            LIST_ADD(&options, option_argument(option));
    LIST_EACH (directive, directives) {
        const char *tasks = pattern_group("^array [^0-9:]*([0-9]+-[0-9]+)", *directive);
        if (tasks)
            LIST_ADD(&options, text_format("--array=%s", tasks));
    }
    strings_add_all(&options, submission.options.items);
    return (Submission){.folder = exam->folder, .script = DOCTOR_JOB, .options = options};
}

static Check check_lint(const Exam *exam, const char *name, const Plan *plan) {
    Site site = *exam->site;
    site.most_seconds = exam->most_seconds;
    Findings findings = lint_script(&plan->script, &site, plan->submission.folder);
    if (plan->run->fails == FAILS_NO && lint_has_error(findings))
        return (Check){name, VERDICT_FAILED, findings.items[0].message, REDRAFT, false};
    return (Check){.name = name, .verdict = VERDICT_PASSED};
}

/* Jobs with the same text here are alike to Slurm. */
static const char *request_of(const Plan *plan) {
    Strings words = {0};
    strings_add_all(&words, plan->submission.options.items);
    LIST_EACH (directive, plan->script.directives)
        if (!text_equal(directive->option, "job-name") && !text_equal(directive->option, "output"))
            LIST_ADD(&words, option_argument(directive));
    return text_join(words, " ");
}

/* A run is in the queue together with those that it waits for. `taken` has requests that passed. */
static Check check_run(const Exam *exam, const Subject *subject, const Run *run, Strings *taken) {
    const char *name = exam_script_name(subject, run);
    const Key *key = &subject->exercise.key;
    Check check = {.verdict = VERDICT_PASSED};
    Jobs held = {0};
    bool alone = !run->after;
    for (size_t left = key->runs.count; run && left && check.verdict == VERDICT_PASSED; left--) {
        Plan plan;
        Problem problem = plan_make(&subject->exercise, run, exam->site, true, &plan);
        const Step *step = run->script ? key_step(key, STEP_SCRIPT, run->script) : NULL;
        if (problem) {
            check = exam_explained(exam, name, problem, REDRAFT);
        } else if (step) {
            Submission submission = stand_in(exam, step, plan.submission);
            check = hold(exam, name, &submission, &held);
        } else {
            if (!alone || !strings_contain(*taken, request_of(&plan)))
                check = hold(exam, name, &plan.submission, &held);
            if (check.verdict == VERDICT_PASSED) {
                LIST_ADD(taken, request_of(&plan));
                check = check_lint(exam, name, &plan);
            }
        }
        run = run->after ? key_run(key, run->after) : NULL;
    }
    cancel(held);
    return check;
}

void examine_scripts(Exam *exam) {
    long tried = 0, passed = 0;
    Strings taken = {0};
    LIST_EACH (subject, exam->subjects)
        LIST_EACH (run, subject->exercise.key.runs) {
            if (interrupt_signal() || !site_allows_run(exam->site, run) ||
                exam_find(exam, exam_script_name(subject, run)))
                continue;
            Check check = check_run(exam, subject, run, &taken);
            tried++;
            passed += check.verdict == VERDICT_PASSED;
            if (check.verdict != VERDICT_PASSED)
                exam_add(exam, check);
        }
    if (passed == tried)
        exam_pass(exam, "scripts",
                  text_format("Slurm would take and start all %ld of the course's jobs", tried));
}
