/* A [run] step: is there a job output that completes it? */
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "course/mark.h"
#include "slurm/script.h"

enum { LAG_SECONDS = 60 };

/* Its job is still writing it, or a shared file system has yet to show all of it. */
static bool is_awaited(const Marking *marking, const Output *output) {
    bool alive = time(NULL) - output->modified < LAG_SECONDS;
    LIST_EACH (job, marking->queued)
        alive = alive || text_equal(output->job, job->id) ||
                (output->job && text_starts(output->job, text_format("%s_", job->id)));
    return alive && !output->ended;
}

static const char *how_to_submit(const Marking *marking, const Run *run) {
    const char *script = exercise_script(marking->exercise, run);
    LIST_EACH (job, marking->queued)
        if (strstr(text_format("%s ", job->command), text_format("/%s ", script)))
            return text_format("Job %s, from %s, has yet to end: check again when it has.", job->id,
                               script);
    return text_format("%s%sTo submit it and watch: %s", run->nudge ? run->nudge : "",
                       run->nudge ? "\n" : "", exercise_run_command(marking->exercise, run));
}

static Mark waiting(const Run *run, const Output *output) {
    return (Mark){.state = MARK_WAITING,
                  .message = text_format("%s: the end of %s is not there yet", run->about,
                                         output_label(output)),
                  .next = "Check again once the job has ended; its output can lag by a minute."};
}

static Mark went_wrong(const Marking *marking, const Run *run, const Output *output,
                       const char *reason) {
    Mark mark = {.state = MARK_FAILED,
                 .message = text_format("%s: %s %s", run->about, output_label(output), reason),
                 .next = how_to_submit(marking, run)};
    if (output->status || !output->ended)
        mark.next = text_format("%s\nFor the cause: %s explain %s", mark.next, workspace_command(),
                                text_shell_word(marking_path(marking, path_name(output->path))));
    return mark;
}

static Mark mark_output(const Marking *marking, const Run *run, const Output *output) {
    Judgement judgement = output_judge(output, run, marking->exercise->folder);
    const char *label = output_label(output);
    if (judgement.state == RUN_DONE)
        return (Mark){.state = output->on_model && !run->on_model ? MARK_ON_MODEL : MARK_PASSED,
                      .message =
                          text_format("%s: %s%s%s", run->about, label,
                                      run->fails == FAILS_YES ? " failed, as the lesson asks" : "",
                                      output->on_model ? ", on the CPU model" : "")};
    if (is_awaited(marking, output))
        return waiting(run, output);
    if (judgement.state == RUN_SKIPPED || judgement.state == RUN_STALE) {
        bool stale = judgement.state == RUN_STALE;
        return (Mark){.state = stale ? MARK_TO_DO : MARK_SKIPPED,
                      .message = text_format("%s: %s %s", run->about, label, judgement.reason),
                      .next = stale ? how_to_submit(marking, run) : NULL};
    }
    return went_wrong(marking, run, output, judgement.reason);
}

static bool fits_any_run(const Marking *marking, const Output *output) {
    LIST_EACH (run, marking->exercise->key.runs)
        if (output_fits(output, run))
            return true;
    return false;
}

/* The script that a job came from shows in its output's name, which is %x-%j.out. */
static bool came_from_script(const Marking *marking, const Run *run, const Output *output) {
    Script script;
    const char *path = marking_path(marking, exercise_script(marking->exercise, run));
    const char *name = script_read(path, &script) ? NULL : script_value(&script, "job-name");
    const char *file = path_name(output->path);
    return name && text_starts(file, name) &&
           pattern_find("^-[0-9_]+\\.out$", file + strlen(name), NULL);
}

/* A job that has only begun, or that failed or skipped early, has not shown which run it is.
 * One that has ended counts only until the same script is submitted again. */
static Mark mark_without_output(const Marking *marking, const Run *run) {
    bool is_newest = true;
    LIST_EACH (output, marking->outputs) {
        if (!came_from_script(marking, run, output))
            continue;
        Mark mark = mark_output(marking, run, output);
        bool is_bad = output->status || !output->ended;
        if (!fits_any_run(marking, output) && (mark.state == MARK_SKIPPED || is_bad) &&
            mark.state > MARK_ON_MODEL && (is_newest || mark.state == MARK_WAITING))
            return mark;
        is_newest = false;
    }
    if (strings_contain(run->needs, "slurm") && marking->site && !marking->site->has_slurm)
        return (Mark){.state = MARK_SKIPPED, .message = text_format("%s: needs Slurm", run->about)};
    return (Mark){.state = MARK_TO_DO,
                  .message = text_format("%s: there is no output from this job yet", run->about),
                  .next = how_to_submit(marking, run)};
}

Mark mark_run(const Marking *marking, const Step *step) {
    const Run *run = key_run(&marking->exercise->key, step->name);
    Mark best = {0};
    bool only_model = true;
    LIST_EACH (output, marking->outputs) {
        if (!output_fits(output, run))
            continue;
        Mark mark = mark_output(marking, run, output);
        if (mark.state == MARK_PASSED)
            return mark;
        /* The newest speaks, but a pass on the model stands until a GPU says otherwise. */
        if (!best.message ||
            (only_model && mark.state == MARK_ON_MODEL && best.state != mark.state))
            best = mark;
        only_model = only_model && output->on_model;
    }
    best = best.message ? best : mark_without_output(marking, run);
    if (best.state >= MARK_TO_DO && strings_contain(run->needs, "gpu") && workspace_on_model())
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format(
                          "%s: needs a GPU, and BACKEND=cpu chooses the CPU model", run->about)};
    if (best.state == MARK_TO_DO && marking->place == KERNEL_CPU_ONLY)
        return (Mark){.state = MARK_SKIPPED,
                      .message =
                          text_format("%s: needs a job, and --cpu submits none", run->about)};
    return best;
}
