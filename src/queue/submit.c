#include "queue/submit.h"

#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"

enum { SBATCH_SECONDS = 120 };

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

Problem submit_job(const Submission *submission, const char **id) {
    Outcome outcome;
    Strings found;
    /* With a time limit it does not hear Ctrl-C, so we always learn what became of the job. */
    TRY(process_run((Process){.arguments = sbatch_command(submission).items,
                              .folder = submission->folder,
                              .environment = WORDS("SBATCH_WAIT", "MAKEFLAGS", "MAKELEVEL"),
                              .mode = OUTPUT_MERGED,
                              .time_limit = SBATCH_SECONDS,
                              .announce = true},
                    &outcome));
    if (outcome.timed_out)
        return "sbatch did not answer. Look at 'squeue --me' before you submit again";
    /* The second form is for a script that has #SBATCH --parsable. */
    if (outcome.status ||
        !pattern_find("^(Submitted batch job )?([0-9]+)($|;| on cluster)", outcome.output, &found))
        return *outcome.output ? text_trim(outcome.output) : "sbatch gave no job id";
    say("%s", text_trim(outcome.output));
    *id = found.items[2];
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
