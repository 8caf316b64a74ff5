#include "mark/kernel.h"

#include "base/files.h"
#include "mark/kernel_job.h"
#include "mark/kernel_nvcc.h"
#include "queue/queue.h"

static void report_line(const KernelCheck *check, KernelResult *result, const char *line) {
    result->report = text_format("%s%s\n", result->report, line);
    if (!check->quiet)
        say("%s", line);
}

static void report_lines(const KernelCheck *check, KernelResult *result, Strings lines) {
    LIST_EACH (line, lines)
        report_line(check, result, *line);
}

static KernelResult conclude(const KernelCheck *check, KernelResult result, const KernelRun *run) {
    report_lines(check, &result, run->before);
    result.report =
        text_format("%s%s %s\n", result.report, verdict_word(run->verdict), run->summary);
    if (!check->quiet)
        say_verdict(run->verdict, "%s", run->summary);
    report_lines(check, &result, run->after);
    result.status = verdict_status(run->verdict);
    result.compiled = run->compiled;
    result.show_options = run->show_options;
    return result;
}

/* The model's word is not the last, so it is not printed as a verdict. */
static KernelResult go_on_to_gpu(const KernelCheck *check, KernelCopy *copy, KernelRun *model,
                                 const char *architectures) {
    KernelResult result = {.report = ""};
    report_lines(check, &result, model->before);
    report_line(check, &result,
                text_format("%s %s",
                            model->verdict == VERDICT_PASSED ? "So far so good:" : "Not tried:",
                            model->summary));
    KernelRun run;
    Problem problem = architectures ? kernel_run_on_gpu(check, copy, architectures, &run)
                                    : kernel_run_in_job(check, copy, &run);
    if (problem)
        run = (KernelRun){.verdict = VERDICT_SKIPPED,
                          .summary = text_format("%s on a GPU: %s", check->name, problem)};
    if (run.verdict == VERDICT_SKIPPED && check->place != KERNEL_GPU_TOO) {
        /* No GPU was asked for, and the one here turned out to be of no use. */
        report_line(check, &result, text_format("Not tried: %s", run.summary));
        model->before = (Strings){0};
        return conclude(check, result, model);
    }
    /* A job uses the model too, where BACKEND=cpu tells it to. */
    if (run.verdict == VERDICT_PASSED && run.on_gpu)
        result.gpu_sources = copy->sources;
    return conclude(check, result, &run);
}

KernelCheck kernel_of(const Exercise *exercise, const char *file) {
    return (KernelCheck){.name = key_step(&exercise->key, STEP_KERNEL, NULL)->name,
                         .spec = path_join(exercise->solution, "spec.cu"),
                         .file = file,
                         .site = exercise->workspace.site_file};
}

KernelResult kernel_check(const KernelCheck *check) {
    KernelResult result = {.report = ""};
    KernelCopy copy;
    Problem problem = kernel_copy_read(check, &copy);
    if (problem)
        return (KernelResult){.status = check->quiet ? STATUS_USAGE
                                                     : complain(STATUS_USAGE, "%s", problem),
                              .report = problem};
    KernelRun model = {0};
    if ((problem = kernel_run_on_model(check, &copy, &model))) {
        result.hindered = true;
        const char *summary =
            text_format("%s cannot be checked %s: %s", check->name,
                        model.spec_fails ? "with this spec" : "on this machine as it is", problem);
        return conclude(check, result,
                        &(KernelRun){.verdict = VERDICT_SKIPPED, .summary = summary});
    }
    kernel_excuse_with_nvcc(check, &copy, &model);
    if (model.verdict == VERDICT_FAILED)
        return conclude(check, result, &model);

    const bool model_only =
        check->place == KERNEL_CPU_ONLY || (check->place == KERNEL_HERE && queue_on_model());
    const char *architectures = model_only ? NULL : kernel_local_architectures();
    /* A GPU here will tell at once. One in a queue is not worth waiting for. */
    if (model.verdict == VERDICT_PASSED && !architectures)
        kernel_confirm_with_nvcc(check, &copy, &model);
    if (model.verdict == VERDICT_FAILED)
        return conclude(check, result, &model);
    if (architectures || check->place == KERNEL_GPU_TOO)
        return go_on_to_gpu(check, &copy, &model, architectures);
    LIST_ADD(&model.after,
             text_format("  next: '%s check' with --gpu %s", workspace_command(),
                         model.verdict == VERDICT_PASSED ? "tries large sizes, and times it"
                                                         : "marks it on a GPU"));
    return conclude(check, result, &model);
}
