/* The doctor's one job: submitting it, waiting, and giving up. probes.c reads what it printed. */
#include <string.h>

#include "base/files.h"
#include "doctor/stages.h"
#include "explain/explain.h"
#include "queue/direct.h"
#include "queue/follow.h"

static void add_new(Strings *all, Strings needs) {
    LIST_EACH (need, needs)
        if (strchr(*need, ':') && !strings_contain(*all, *need))
            LIST_ADD(all, *need);
}

/* The kernel checker uses the sanitizer where there is one, and profiling is so often forbidden,
 * that those two are tried whatever the keys say. */
static Strings needs_to_try(const Exam *exam) {
    Strings all = {0};
    strings_add_all(&all, WORDS("gpu", "tool:compute-sanitizer", "tool:ncu"));
    LIST_EACH (subject, exam->subjects) {
        add_new(&all, subject->needs);
        LIST_EACH (run, subject->exercise.key.runs)
            add_new(&all, run->needs);
    }
    return all;
}

/* "ncu" of "tool:ncu"; NULL for a need of no kind. */
static const char *bare_name(const char *need) {
    return strchr(need, ':') ? strchr(need, ':') + 1 : NULL;
}

Problem check_left_out(const Exam *exam) {
    Strings needs = needs_to_try(exam), names = {0};
    LIST_EACH (need, needs)
        if (bare_name(*need))
            LIST_ADD(&names, bare_name(*need));
    LIST_EACH (name, exam->left_out)
        if (!strings_contain(names, *name))
            return text_format("there is no '%.40s' to skip; choose among %s", *name,
                               text_join(names, ","));
    return NULL;
}

static Strings needs_left_in(Exam *exam) {
    Strings needs = needs_to_try(exam), kept = {0};
    LIST_EACH (need, needs) {
        if (bare_name(*need) && strings_contain(exam->left_out, bare_name(*need)))
            exam_add(exam, (Check){*need, VERDICT_SKIPPED, "left out by --skip", NULL, false});
        else
            LIST_ADD(&kept, *need);
    }
    return kept;
}

static bool tell_why_it_waits(const Job *job, const void *site) {
    Finding finding;
    if (explain_wait(job, site, &finding))
        return true;
    say("Job %s waits: %s", job->id, finding.message);
    return finding.severity != SEVERITY_ERROR;
}

static void give_up(Exam *exam, const Job *job, const char *fate) {
    Finding why = {.severity = SEVERITY_NOTE, .message = job->reason};
    explain_wait(job, exam->site, &why);
    if (why.severity == SEVERITY_ERROR)
        exam_fail(exam, "job",
                  text_format("job %s would never start, %s: %s", job->id, fate, why.message),
                  "correct the partition, account, qos or reservation in the site file");
    else
        exam_add(exam, (Check){"job", VERDICT_SKIPPED,
                               text_format("job %s did not start within %.0f s, %s: %s", job->id,
                                           exam->patience, fate, why.message),
                               "try again with a longer --wait. If the queue is often so slow, ask "
                               "for a reservation for the class",
                               true});
}

/* These give the ended job, or NULL once they have said why there is none. */
static const Job *run_in_queue(Exam *exam, const Submission *submission) {
    const char *id;
    Problem problem = submit_job(submission, &id);
    if (problem) {
        Check check = exam_explained(exam, "job", problem, "correct the site file");
        exam_fail(exam, "job", check.summary, check.fix);
        return NULL;
    }
    Jobs jobs;
    FollowEnd end = FOLLOW_GAVE_UP;
    problem = follow_job(&(Follow){.id = id,
                                   .marker = END_MARKER,
                                   .quiet = true,
                                   .patience = exam->patience,
                                   .on_wait = tell_why_it_waits,
                                   .context = exam->site},
                         &jobs, &end);
    if (!problem && end == FOLLOW_ENDED)
        return jobs.items;
    const char *fate = queue_cancel(id) ? text_format("so cancel it with 'scancel %s'", id)
                                        : "so it has been cancelled";
    if (problem)
        exam_add(exam, (Check){"job", VERDICT_SKIPPED,
                               text_format("lost sight of job %s, %s: %s", id, fate, problem),
                               "try again later", true});
    else if (end == FOLLOW_INTERRUPTED)
        say("\nJob %s is no longer wanted, %s.", id, fate);
    else
        give_up(exam, jobs.items, fate);
    return NULL;
}

static const Job *run_here(Exam *exam, const Submission *submission) {
    Script script;
    Jobs jobs = {0};
    Problem problem = script_read(path_join(exam->folder, DOCTOR_JOB), &script);
    if (!problem)
        problem = direct_run(submission, &script, exam->site->cuda_module != NULL, &jobs);
    if (problem)
        exam_fail(exam, "job", problem, NULL);
    return problem || interrupt_signal() ? NULL : jobs.items;
}

void examine_job(Exam *exam) {
    Submission submission = {
        .folder = exam->folder, .script = DOCTOR_JOB, .arguments = needs_left_in(exam)};
    const char *reservation = site_value(exam->site, "reservation");
    if (reservation && !exam->opening)
        LIST_ADD(&submission.options, text_format("--reservation=%s", reservation));
    const Job *job = (exam->has_queue ? run_in_queue : run_here)(exam, &submission);
    if (!job)
        return;
    Contents output;
    if (file_read(job->output, (size_t)16 * MIB, &output)) {
        exam_fail(
            exam, "job", text_format("job %s ended as %s, and left no output", job->id, job->state),
            "the node may not see this folder: type this in one that is shared, such as your home");
        return;
    }
    const char *log = path_name(job->output);
    Problem problem = file_write(log, output.text, output.size, 0666);
    exam_pass(exam, "job",
              text_format("job %s ran on %s; %s", job->id,
                          *job->nodes ? job->nodes : "this machine",
                          problem ? problem : text_format("its output is in %s", log)));
    examine_output(exam, submission.arguments, output.text, log);
}
