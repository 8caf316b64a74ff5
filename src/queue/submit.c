#include "queue/submit.h"

#include "base/pattern.h"
#include "base/report.h"

enum { SBATCH_SECONDS = 120, WAITING_SBATCH_SECONDS = 20 };

#define LABEL_START "warpshop:"

static Strings sbatch_command(const Submission *submission) {
    Strings words = {0};
    LIST_ADD(&words, "sbatch");
    strings_add_all(&words, submission->options.items);
    if (submission->after)
        LIST_ADD(&words, text_format("--dependency=afterok:%s", submission->after));
    if (submission->label)
        LIST_ADD(&words, text_format("--comment=" LABEL_START "%s", submission->label));
    LIST_ADD(&words, submission->script);
    strings_add_all(&words, submission->arguments.items);
    return words;
}

/* The second form is for a script that has #SBATCH --parsable. */
static const char *id_in(const char *said) {
    Strings found;
    if (!pattern_find("^(Submitted batch job )?([0-9]+)((;| on cluster )(.+))?$", said, &found))
        return NULL;
    /* Here the same number would be another job's, so all that we ask from now on goes there. */
    if (*found.items[5])
        setenv("SLURM_CLUSTERS", found.items[5], true);
    return found.items[2];
}

const char *submit_find_labelled(const char *label, bool or_ended) {
    QueuedJobs jobs;
    const char *id = NULL;
    queue_own_jobs(or_ended, &jobs);
    LIST_EACH (job, jobs)
        if (text_equal(job->comment, text_format(LABEL_START "%s", label)))
            id = job->id;
    return id;
}

Problem submit_job(const Submission *submission, const char **id) {
    Outcome outcome;
    /* With a time limit it does not hear Ctrl-C, so we always learn what became of the job. */
    TRY(process_run(
        (Process){.arguments = sbatch_command(submission).items,
                  .folder = submission->folder,
                  .environment = WORDS("SBATCH_WAIT", "MAKEFLAGS", "MAKELEVEL"),
                  .mode = OUTPUT_MERGED,
                  .time_limit = submission->waits ? WAITING_SBATCH_SECONDS : SBATCH_SECONDS,
                  .announce = true},
        &outcome));
    *id = outcome.status && !submission->waits ? NULL : id_in(outcome.output);
    /* #SBATCH --quiet keeps the id from us. */
    if (!*id && !outcome.status && !*outcome.output && submission->label)
        *id = submit_find_labelled(submission->label, true);
    if (!*id && (outcome.timed_out || !*outcome.output))
        return "sbatch gave no job id. Look at 'squeue --me' before you submit again";
    if (!*id)
        return text_trim(outcome.output);
    if (*outcome.output)
        say("%s", text_trim(outcome.output));
    return NULL;
}

/* One without a label may be the user's own, from a plain sbatch. */
static bool is_same_job(const Submission *submission, const QueuedJob *job) {
    if (text_starts(job->comment, LABEL_START))
        return submission->label &&
               text_equal(job->comment, text_format(LABEL_START "%s", submission->label));
    Strings words = {0};
    LIST_ADD(&words, text_format("/%s", submission->script));
    strings_add_all(&words, submission->arguments.items);
    return !submission->options.count && text_ends(job->command, text_join(words, " "));
}

Problem submit_find_queued(const Submission *submission, const char **id) {
    QueuedJobs jobs;
    *id = NULL;
    TRY(queue_from_folder(submission->folder, &jobs));
    LIST_EACH (job, jobs)
        if (is_same_job(submission, job))
            *id = job->id;
    return NULL;
}
