#include "base/files.h"
#include "base/pattern.h"
#include "cli/command.h"
#include "explain/catalogue.h"
#include "explain/explain.h"

/* An array can have thousands of tasks, which nearly always fail alike. */
enum { MOST_TASKS_EXPLAINED = 5 };

/* What the user has said of the job. */
typedef struct {
    const Script *script; /* or NULL */
    const Site *site;
} Given;

static Status show_findings(Findings findings) {
    LIST_EACH (finding, findings)
        say_finding(finding);
    return findings.count && findings.items[0].severity == SEVERITY_ERROR ? STATUS_WRONG
                                                                          : STATUS_FINE;
}

static Status show_file(const char *path, Given given) {
    Findings findings;
    Problem problem = explain_file(path, given.script, given.site, &findings);
    if (problem)
        return complain(STATUS_USAGE, "%s%s", problem,
                        file_exists(path) || text_equal(path, "-")
                            ? ""
                            : "\nGive a job's output file, its id, or -.");
    if (!findings.count)
        say("No sign of a failure in %s.", text_equal(path, "-") ? "the input" : path);
    return show_findings(findings);
}

static Status show_wait(const Job *job, const Site *site) {
    Finding finding;
    Problem problem = explain_wait(job, site, &finding);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    Status status = show_findings((Findings){&finding, 1});
    const char *start = job_detail(job, "StartTime");
    if (finding.severity == SEVERITY_NOTE && pattern_find("^[0-9]{4}-", start, NULL))
        say("Slurm expects to start it at %s.", start);
    return status;
}

static const char *files_of(const Job *job) {
    return text_equal(job->output, job->errors)
               ? job->output
               : text_format("%s and %s", job->output, job->errors);
}

static void show_state(const Job *job) {
    /* Slurm puts codes of its own in the signal's place, such as 125 for out of memory. */
    enum { LAST_SIGNAL = 31 };
    const char *ending = !job_has_ended(job) || job->signal > LAST_SIGNAL ? ""
                         : job->signal ? text_format(", by signal %d", job->signal)
                                       : text_format(", with exit status %d", job->status);
    say("Job %s (%s) is %s%s.", job->id, job->name, job->state, ending);
    if (*job->output)
        say("Its output, %s, %s.", files_of(job),
            file_exists(job->output) ? "was read" : "is not there");
}

static Status show_job(const Job *job, Given given) {
    if (job_is_waiting(job))
        return show_wait(job, given.site);
    Findings findings;
    Problem problem = explain_job(job, given.script, given.site, &findings);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    Status status = show_findings(findings);
    show_state(job);
    if (!findings.count)
        say("No sign of a failure%s.", job_has_ended(job) ? "" : " so far");
    return status;
}

static int urgency(const Job *job) {
    if (job_has_ended(job))
        return text_equal(job->state, "COMPLETED") ? 0 : 2;
    return job_is_waiting(job);
}

/* Tasks that failed come first, then those that wait. */
static Status show_jobs(Jobs jobs, Given given) {
    Status worst = STATUS_FINE;
    size_t shown = 0;
    for (int level = 2; level >= 0; level--)
        LIST_EACH (job, jobs) {
            if (urgency(job) != level || shown == MOST_TASKS_EXPLAINED)
                continue;
            PoolMark mark = pool_mark();
            Status status = show_job(job, given);
            pool_release(mark);
            worst = status > worst ? status : worst;
            shown++;
        }
    if (jobs.count > shown)
        say("%zu more tasks were not looked at; name one, as in warpshop explain %s.",
            jobs.count - shown, jobs.items[jobs.count - 1].id);
    return worst;
}

/* Slurm forgets a job minutes after its end, but its output is usually in this folder. */
static Status show_forgotten_job(const char *id, Given given, Status status, const char *why) {
    Job job = {.id = id, .state = "", .folder = "."};
    if (!job_find_outputs(&job, id))
        return complain(status, "%s, and there is no *-%s.out here: give the output file's name",
                        why, id);
    Findings findings;
    Problem problem = explain_job(&job, given.script, given.site, &findings);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    status = show_findings(findings);
    say("%s %s: %s.", findings.count ? "This is just from" : "No sign of a failure in",
        files_of(&job), why);
    return status;
}

static Status show_job_id(const char *id, Given given) {
    if (!queue_exists())
        return show_forgotten_job(id, given, STATUS_CANNOT, "this machine has no Slurm to ask");
    Jobs jobs;
    Problem problem = queue_look_up(id, &jobs);
    if (problem)
        return show_forgotten_job(id, given, STATUS_CANNOT, problem);
    if (!jobs.count)
        return show_forgotten_job(id, given, STATUS_USAGE,
                                  text_format("Slurm knows no job %s, or has forgotten it", id));
    return show_jobs(jobs, given);
}

static Status show_page(void) {
    Catalogue catalogue;
    Problem problem = catalogue_read(NULL, &catalogue);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    say("%s", text_trim(catalogue_page(&catalogue)));
    return STATUS_FINE;
}

static Status run(const Call *call) {
    if (call_option(call, "catalogue"))
        return show_page();
    const char *subject = call_operand(call, 0);
    if (!subject)
        return complain(STATUS_USAGE, "give a job's output file, its id, or - to read a pipe");
    Script script;
    const char *path = call_option(call, "script");
    Given given = {.script = path ? &script : NULL};
    Problem problem = call_site(call, &given.site, NULL);
    if (!problem && path)
        problem = script_read(path, &script);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    bool is_id = !file_exists(subject) && pattern_find("^[0-9]+(_[0-9]+)?$", subject, NULL);
    return is_id ? show_job_id(subject, given) : show_file(subject, given);
}

const Command explain_command = {
    .name = "explain",
    .operands = "FILE|JOBID|-",
    .summary = "give the cause and fix for any job's output, or say why a job waits",
    .audience = FOR_ANY_JOB,
    .most_operands = 1,
    .options = {{"site", "S", "the site whose names go in the fixes"},
                {"script", "FILE", "the job's script, where Slurm no longer knows it"},
                {"catalogue", NULL, "print every known cause, as Markdown"}},
    .run = run,
};
