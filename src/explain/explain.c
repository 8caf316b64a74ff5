#include "explain/explain.h"

#include <string.h>
#include <unistd.h>

#include "base/among.h"
#include "base/files.h"
#include "base/pattern.h"
#include "explain/verdict.h"

/* The catalogue takes a job that found no GPU to have asked for none. `job` is NULL if unknown. */
static void allow_for_request(Findings findings, const Job *job, const Script *script) {
    bool is_known = job && job->details && *job_detail(job, "JobState");
    bool asked = is_known ? pattern_find("(TRES|TresPer[A-Za-z]+)=[^ ]*gpu", job->details, NULL)
                          : script && script_gpus(script);
    bool on_model = queue_on_model() && (asked || !is_known);
    LIST_EACH (finding, findings) {
        /* A machine with no driver at all says that its driver is too old. */
        bool fits = text_equal(finding->id, "no-gpu-visible")
                        ? asked || on_model
                        : text_equal(finding->id, "driver-too-old") && asked && on_model;
        if (!fits || !finding->fix)
            continue;
        finding->message =
            on_model ? "the program needs a real GPU, and BACKEND=cpu says that jobs here have none"
                     : "the program found no GPU, although the job asked for one";
        const char *fix =
            on_model
                ? "run it on a cluster with GPUs. For CUDA C, 'warpshop cpu FILE.cu' runs it on the CPU model"
                : "do not set CUDA_VISIBLE_DEVICES yourself, and give a container --nv. If nvidia-smi "
                  "fails in the job too, send the cluster team the job's number";
        finding->fix = text_format("%s%s", fix, strchrnul(finding->fix, '\n'));
    }
}

/* The job that Slurm says wrote this file, or NULL. */
static const Job *writer_of(const char *path) {
    const char *id = pattern_group("-([0-9]+(_[0-9]+)?)\\.(out|err)$", path),
               *real = path_real(path);
    Jobs jobs;
    if (!id || !real || !queue_exists() || queue_look_up(id, &jobs))
        return NULL;
    LIST_EACH (job, jobs)
        if (text_equal(path_real(job->output), real) || text_equal(path_real(job->errors), real))
            return job;
    return NULL;
}

Problem explain_file(const char *path, const Script *script, const Site *site, Findings *findings) {
    Catalogue catalogue;
    TRY(catalogue_read(NULL, &catalogue));
    Scan *scan = scan_start(&catalogue);
    TRY(scan_file(scan, path));
    *findings = verdict_findings(scan, site);
    if (among(explain_root_cause(*findings), "no-gpu-visible driver-too-old"))
        allow_for_request(*findings, writer_of(path), script);
    return NULL;
}

Problem explain_text(const char *name, const char *text, const Script *script, const Site *site,
                     Findings *findings) {
    Catalogue catalogue;
    TRY(catalogue_read(NULL, &catalogue));
    Scan *scan = scan_start(&catalogue);
    scan_text(scan, name, text, strlen(text), true);
    *findings = verdict_findings(scan, site);
    if (script)
        allow_for_request(*findings, NULL, script);
    return NULL;
}

/* What Slurm knows goes through the catalogue too, as a line after the job's own. */
static void scan_fact(Scan *scan, const Job *job, const char *fact) {
    scan_text(scan, text_format("job %s", job->id), fact, strlen(fact), false);
}

static Problem scan_output(Scan *scan, const Job *job, const char *path) {
    if (file_exists(path))
        return scan_file(scan, path);
    if (*path == '/' && text_equal(job->state, "FAILED") && access(path, F_OK) != 0 &&
        access(path_folder(path), W_OK) != 0)
        scan_fact(scan, job,
                  text_format("The job's output cannot be written in '%s'", path_folder(path)));
    return NULL;
}

Problem explain_job(const Job *job, const Script *script, const Site *site, Findings *findings) {
    Catalogue catalogue;
    TRY(catalogue_read(NULL, &catalogue));
    Scan *scan = scan_start(&catalogue);
    if (!text_equal(job->errors, job->output))
        TRY(scan_output(scan, job, job->errors));
    TRY(scan_output(scan, job, job->output));
    scan_fact(scan, job,
              text_format("JobState=%s ExitCode=%d:%d", job->state, job->status, job->signal));
    *findings = verdict_findings(scan, site);
    allow_for_request(*findings, job, script);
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

Problem explain_wait(const Job *job, const Site *site, Finding *finding) {
    Catalogue catalogue;
    TRY(catalogue_read(NULL, &catalogue));
    /* The tasks 77_[4-6%2] are 77 to scancel and scontrol. */
    const char *tasks = strstr(job->id, "_[");
    const char *id = tasks ? text_slice(job->id, tasks - job->id) : job->id;
    *finding = verdict_describe(find_reason(&catalogue, job->reason), site, id);
    finding->file = text_format("job %s", job->id);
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
