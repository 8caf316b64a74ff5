#include "mark/kernel_job.h"

#include <stdlib.h>

#include "base/files.h"
#include "course/localise.h"
#include "course/workspace.h"
#include "explain/explain.h"
#include "queue/follow.h"
#include "queue/submit.h"

static const char SCRIPT[] = "check.job";

static Problem write_script(const Site *site, const char *folder) {
    Contents ported;
    TRY(localise_file(text_format("%s/src/checker/%s", kit_root(), SCRIPT), site, &ported));
    return file_write(path_join(folder, SCRIPT), ported.text, ported.size, 0666);
}

static Problem prepare(const KernelCheck *check, KernelCopy *copy, const Site *site) {
    TRY(folder_make("runs"));
    const char *root = mkdtemp(text_copy("runs/check-XXXXXX"));
    if (!root)
        return text_format("cannot make a folder in runs: %m");
    TRY(kernel_copy_add_for_nvcc(check, site, copy));
    TRY(kernel_copy_write(check, copy, root));
    TRY(file_copy(site->path, path_join(copy->folder, "this.site")));
    return write_script(site, copy->folder);
}

static Problem wait_for_verdict(const KernelCheck *check, const KernelCopy *copy, const Site *site,
                                const char *id, KernelRun *run) {
    Jobs jobs;
    FollowEnd end;
    Follow follow = {
        .id = id, .marker = END_MARKER, .quiet = true, .on_wait = explain_on_wait, .context = site};
    interrupt_catch();
    TRY(follow_job(&follow, &jobs, &end));
    if (end != FOLLOW_ENDED || jobs.count == 0) {
        TRY(queue_cancel(id));
        return text_format("job %s was cancelled", id);
    }
    Contents outcome = {.text = ""};
    file_read(path_join(copy->folder, "outcome"), MIB, &outcome);
    if (!kernel_read_outcome(check, outcome.text, run))
        return text_format("job %s gave no verdict; to see why, type: %s explain %s", id,
                           workspace_command(), text_shell_word(jobs.items[0].output));
    return NULL;
}

Problem kernel_run_in_job(const KernelCheck *check, KernelCopy *copy, KernelRun *run) {
    if (!queue_exists())
        return "this machine has no Slurm, and it lacks a GPU or nvcc";
    const Site *site;
    TRY(site_choose(NULL, check->site, &site, NULL));
    if (!site || !site->has_slurm)
        return text_format("no site says how to ask this cluster for a GPU: see '%s site'",
                           workspace_command());
    TRY(prepare(check, copy, site));
    const char *folder = copy->folder, *id;

    /* Built here, so that the job does not hold a GPU while it compiles. */
    TRY(kernel_make(check, copy, site, WORDS("all"), run));
    if (!run->compiled)
        return NULL;
    Submission submission = {.folder = folder, .script = SCRIPT};
    LIST_ADD(&submission.arguments, check->name);
    TRY(submit_job(&submission, &id));
    return wait_for_verdict(check, copy, site, id, run);
}
