/* A [run] step: is there a job whose output completes it? */
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/marking.h"
#include "script/array.h"

enum { LAG_SECONDS = 60 };

/* A run, with what its script says of it. */
typedef struct {
    const Marking *marking;
    const Run *run;
    const char *job_name; /* or NULL */
    Tasks tasks;          /* none unless it is an array */
} Wanted;

static Wanted wanted_by(const Marking *marking, const Run *run) {
    Wanted wanted = {.marking = marking, .run = run};
    Script script;
    if (script_read(exercise_path(marking->exercise, exercise_script(marking->exercise, run)),
                    &script))
        return wanted;
    wanted.job_name = option_in_effect(run->options, &script, "job-name");
    const char *array = option_in_effect(run->options, &script, "array");
    if (array && array_tasks(array, &wanted.tasks))
        wanted.tasks = (Tasks){0};
    return wanted;
}

static bool is_queued(const Marking *marking, const Output *output) {
    LIST_EACH (job, marking->queued)
        if (text_equal(output->array ? output->array : output->job, job->id))
            return true;
    return false;
}

/* Its job is still writing it, or a shared file system has yet to show all of it. */
static bool is_awaited(const Marking *marking, const Output *output) {
    bool lags = time(NULL) - output->modified < LAG_SECONDS;
    return !output->ended && !output->stop && (lags || is_queued(marking, output));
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
    if (!output_ended_well(output))
        mark.next =
            text_format("%s\nFor the cause: %s explain %s", mark.next, workspace_command(),
                        text_shell_word(exercise_path(marking->exercise, path_name(output->path))));
    return mark;
}

static Mark mark_output(const Marking *marking, const Run *run, const Output *output) {
    Judgement judgement = output_judge(output, run, marking->exercise->folder);
    const char *label = output_label(output);
    /* The key's words for a run may speak of a GPU. */
    const char *about = output->on_model && !run->on_model && strstr(run->about, "GPU")
                            ? text_format("run %s", run->name)
                            : run->about;
    if (judgement.state == RUN_DONE)
        return (Mark){.state = output->on_model && !run->on_model ? MARK_ON_MODEL : MARK_PASSED,
                      .message =
                          text_format("%s: %s%s%s", about, label,
                                      run->fails == FAILS_YES ? " failed, as the lesson asks" : "",
                                      output->on_model ? ", on the CPU model" : "")};
    if (is_awaited(marking, output))
        return waiting(run, output);
    if (judgement.state == RUN_WRONG || judgement.state == RUN_UNFINISHED)
        return went_wrong(marking, run, output, judgement.reason);
    return (Mark){.state = judgement.state == RUN_STALE ? MARK_TO_DO : MARK_SKIPPED,
                  .message = text_format("%s: %s %s", run->about, label, judgement.reason),
                  .next = judgement.state == RUN_SKIPPED ? NULL : how_to_submit(marking, run)};
}

/* A folder can hold thousands of outputs, so the words about each are not kept. */
static MarkState state_of(const Wanted *wanted, const Output *output) {
    PoolMark mark = pool_mark();
    MarkState state = mark_output(wanted->marking, wanted->run, output).state;
    pool_release(mark);
    return state;
}

/* The first task that the script asks for and that has no output, or NULL. */
static const long *missing_task(const Wanted *wanted, Outputs job) {
    LIST_EACH (task, wanted->tasks) {
        bool found = false;
        LIST_EACH (output, job)
            found = found || output->task == *task;
        if (!found)
            return task;
    }
    return NULL;
}

/* An array is as good as its worst task, and must have them all. */
static Mark mark_job(const Wanted *wanted, Outputs job) {
    const Marking *marking = wanted->marking;
    const Run *run = wanted->run;
    const Output *worst = job.items;
    MarkState state = MARK_PASSED;
    LIST_EACH (output, job) {
        MarkState own = state_of(wanted, output);
        if (own <= MARK_ON_MODEL && !output_fits(output, run))
            return went_wrong(marking, run, output, "is not the job that the lesson asks for");
        if (own > state)
            state = own, worst = output;
    }
    Mark mark = mark_output(marking, run, worst);
    if (state > MARK_ON_MODEL || (!worst->array && !wanted->tasks.count))
        return mark;
    if (!worst->array)
        return (Mark){.state = MARK_TO_DO,
                      .message =
                          text_format("%s: %s is not named as an array's task, NAME-%%A_%%a.out",
                                      run->about, output_label(worst)),
                      .next = how_to_submit(marking, run)};
    const long *missing = missing_task(wanted, job);
    if (missing)
        return (Mark){.state = is_queued(marking, worst) ? MARK_WAITING : MARK_TO_DO,
                      .message = text_format("%s: job %s has no output from its task %ld",
                                             run->about, worst->array, *missing),
                      .next = how_to_submit(marking, run)};
    const char *alike = outputs_alike(job, run);
    if (alike)
        return (Mark){.state = MARK_FAILED,
                      .message = text_format("%s: job %s %s", run->about, worst->array, alike),
                      .next = how_to_submit(marking, run)};
    if (job.count > 1)
        mark.message =
            text_format("%s, and the other %zu of its array", mark.message, job.count - 1);
    return mark;
}

static bool any_fits(Outputs job, const Run *run) {
    LIST_EACH (output, job)
        if (output_fits(output, run))
            return true;
    return false;
}

/* The newest speaks, unless one passed. A pass on the model stands until a GPU says otherwise. */
static Outputs telling_job(const Wanted *wanted) {
    const Outputs outputs = wanted->marking->outputs;
    Outputs best = {0}, job;
    MarkState best_state = MARK_FAILED;
    bool only_model = true;
    for (size_t i = 0; i < outputs.count && best_state != MARK_PASSED; i += job.count) {
        job = outputs_of_job(outputs, &outputs.items[i]);
        PoolMark mark = pool_mark();
        if (any_fits(job, wanted->run)) {
            MarkState state = mark_job(wanted, job).state;
            if (!best.count || state == MARK_PASSED ||
                (only_model && state == MARK_ON_MODEL && best_state != state))
                best = job, best_state = state;
            only_model = only_model && job.items->on_model;
        }
        pool_release(mark);
    }
    return best;
}

static bool fits_any_run(const Marking *marking, const Output *output) {
    LIST_EACH (run, marking->exercise->key.runs)
        if (output_fits(output, run))
            return true;
    return false;
}

/* The script that a job came from shows in its output's name, which is %x-%j.out. */
static bool came_from_script(const Wanted *wanted, const Output *output) {
    const char *file = strrchr(output->path, '/') + 1;
    return wanted->job_name && text_starts(file, wanted->job_name) &&
           pattern_find("^-[0-9_]+\\.out$", file + strlen(wanted->job_name), NULL);
}

/* A job that has only begun, or that failed, skipped or was stopped early, has not shown which run
 * it is. One that has ended counts only until the same script is submitted again. */
static const Output *early_output(const Wanted *wanted) {
    bool is_newest = true;
    LIST_EACH (output, wanted->marking->outputs) {
        PoolMark mark = pool_mark();
        bool is_ours = came_from_script(wanted, output);
        MarkState state = is_ours && !fits_any_run(wanted->marking, output)
                              ? state_of(wanted, output)
                              : MARK_PASSED;
        pool_release(mark);
        if (state > MARK_ON_MODEL && (state == MARK_SKIPPED || !output_ended_well(output)) &&
            (is_newest || state == MARK_WAITING))
            return output;
        is_newest = is_newest && !is_ours;
    }
    return NULL;
}

static Mark mark_without_output(const Wanted *wanted) {
    const Marking *marking = wanted->marking;
    const Run *run = wanted->run;
    const Output *early = early_output(wanted);
    if (early)
        return mark_output(marking, run, early);
    if (strings_contain(run->needs, "slurm") && marking->site && !marking->site->has_slurm)
        return (Mark){.state = MARK_SKIPPED, .message = text_format("%s: needs Slurm", run->about)};
    return (Mark){.state = MARK_TO_DO,
                  .is_untried = true,
                  .message = text_format("%s: there is no output from this job yet", run->about),
                  .next = how_to_submit(marking, run)};
}

Mark mark_run(const Marking *marking, const Step *step) {
    const Run *run = key_run(&marking->exercise->key, step->name);
    Wanted wanted = wanted_by(marking, run);
    Outputs job = telling_job(&wanted);
    Mark best = job.count ? mark_job(&wanted, job) : mark_without_output(&wanted);
    if (best.state >= MARK_TO_DO && strings_contain(run->needs, "gpu") && queue_on_model())
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format(
                          "%s: needs a GPU, and BACKEND=cpu chooses the CPU model", run->about)};
    if (best.state == MARK_TO_DO && marking->place == KERNEL_CPU_ONLY)
        return (Mark){.state = MARK_SKIPPED,
                      .message =
                          text_format("%s: needs a job, and --cpu submits none", run->about)};
    return best;
}
