#include "explain/explain.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "explain/verdict.h"
#include "queue/limits.h"

static Problem start(Scan **scan) {
    Catalogue *catalogue = pool_alloc(sizeof *catalogue);
    TRY(catalogue_read(NULL, catalogue));
    *scan = scan_start(catalogue);
    return NULL;
}

static Findings conclude(Scan *scan, const Job *job, const Script *script, const Site *site) {
    Background background = background_of(job, script, site);
    return verdict_findings(scan, &background);
}

/* What Slurm knows goes through the catalogue too, as a line after the job's own. */
static void scan_record(Scan *scan, const Job *job, const char *line) {
    scan_text(scan, text_format("job %s", job->id), line, strlen(line), false);
}

static void scan_state(Scan *scan, const Job *job) {
    scan_record(scan, job,
                text_format("JobState=%s ExitCode=%d:%d", job->state, job->status, job->signal));
}

/* The job that Slurm says wrote this file, or NULL. */
static const Job *writer_of(const char *path) {
    Strings groups;
    const char *real = path_real(path);
    Jobs jobs;
    if (!real ||
        !pattern_find(
            "(^|[-_.]|\\.[oe])([1-9][0-9]*(_[0-9]+)?)([-_.](std)?(out|err)(\\.txt|\\.log)?|\\.log|\\.txt)?$",
            path_name(path), &groups) ||
        (!*groups.items[1] && !*groups.items[6]) || !queue_exists() ||
        queue_look_up(groups.items[2], &jobs))
        return NULL;
    LIST_EACH (job, jobs)
        if (text_equal(path_real(job->output), real) || text_equal(path_real(job->errors), real))
            return job;
    return NULL;
}

/* Where the errors of the job that wrote this output went, if that is another file; or NULL. */
static const char *errors_beside(const char *path, const Job *job) {
    const char *stem = pattern_group("^(.*)\\.out$", path);
    const char *errors = job ? job->errors : stem ? text_format("%s.err", stem) : "";
    return file_exists(errors) && !text_equal(path_real(errors), path_real(path)) ? errors : NULL;
}

Problem explain_file(const char *path, const Script *script, const Site *site, Findings *findings) {
    Scan *scan;
    TRY(start(&scan));
    const char *log = text_equal(path, "-") ? NULL : path;
    const Job *job = log ? writer_of(log) : NULL;
    const char *errors = log ? errors_beside(log, job) : NULL;
    if (errors)
        TRY(scan_file(scan, errors));
    TRY(scan_file(scan, path));
    if (job)
        scan_state(scan, job);
    *findings = conclude(scan, job, script ? script : background_find_script(job, log), site);
    return NULL;
}

Problem explain_text(const char *name, const char *text, const Script *script, const Site *site,
                     Findings *findings) {
    Scan *scan;
    TRY(start(&scan));
    scan_text(scan, name, text, strlen(text), true);
    *findings = conclude(scan, NULL, script, site);
    return NULL;
}

static Problem scan_output(Scan *scan, const Job *job, const char *path) {
    if (file_exists(path))
        return scan_file(scan, path);
    if (*path == '/' && text_equal(job->state, "FAILED") && access(path, F_OK) != 0 &&
        access(path_folder(path), W_OK) != 0)
        scan_record(scan, job,
                    text_format("The job's output cannot be written in '%s'", path_folder(path)));
    return NULL;
}

Problem explain_job(const Job *job, const Script *script, const Site *site, Findings *findings) {
    Scan *scan;
    TRY(start(&scan));
    if (!text_equal(job->errors, job->output))
        TRY(scan_output(scan, job, job->errors));
    TRY(scan_output(scan, job, job->output));
    scan_state(scan, job);
    *findings =
        conclude(scan, job, script ? script : background_find_script(job, job->output), site);
    return NULL;
}

/* scontrol writes a reason of several words with underscores, and squeue with spaces. */
static const Cause *find_reason(const Catalogue *catalogue, const char *reason) {
    const char *words = text_replace(*reason ? reason : "None", "_", " ");
    Line line = {.text = words, .length = strlen(words)};
    LIST_EACH (cause, catalogue->causes)
        LIST_EACH (form, cause->reasons)
            if (spelling_matches(*form, &line, &(Slice){0}))
                return cause;
    return catalogue_find(catalogue, "wait-unknown");
}

/* Of a job that may run in several partitions, Slurm gives the reason for just one. */
static bool may_start_elsewhere(const Job *job) {
    return strchr(job_detail(job, "Partition"), ',') &&
           !pattern_find("^(Dependency|Reservation|Invalid)", job->reason, NULL);
}

/* The reason alone does not always tell whether the job can start. */
static void correct_outlook(const Job *job, Finding *finding) {
    const char *over = job_over_limit(job);
    if (over && finding->severity != SEVERITY_ERROR) {
        finding->severity = SEVERITY_ERROR;
        finding->id = "wait-job-over-limit";
        finding->message =
            text_format("%s; it will never start, even with no other job running", over);
        finding->fix = "ask for less, or use another account or QOS. If the limit is 0, ask the "
                       "cluster team to raise it";
    } else if (!over && finding->severity == SEVERITY_ERROR && may_start_elsewhere(job)) {
        finding->severity = SEVERITY_WARNING;
        finding->message = "one of its partitions will not take it, but it may start in another";
    }
}

Problem explain_wait(const Job *job, const Site *site, Finding *finding) {
    Scan *scan;
    TRY(start(&scan));
    /* The tasks 77_[4-6%2] are 77 to scancel and scontrol. */
    const char *tasks = strstr(job->id, "_[");
    const char *id = tasks ? text_slice(job->id, tasks - job->id) : job->id;
    Background background = background_of(job, background_find_script(job, NULL), site);
    *finding = verdict_describe(scan, &background, find_reason(scan->catalogue, job->reason), id);
    finding->file = text_format("job %s", job->id);
    if (job->details)
        correct_outlook(job, finding);
    if (*job->reason)
        finding->message = text_format("%s (%s)", finding->message, job->reason);
    return NULL;
}

bool explain_on_wait(const Job *job, const void *site) {
    Finding finding;
    if (explain_wait(job, site, &finding))
        return true;
    say_finding(&finding);
    return finding.severity != SEVERITY_ERROR;
}

const char *explain_root_cause(Findings findings) {
    return findings.count ? findings.items[0].id : NULL;
}
