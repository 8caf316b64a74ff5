#include "mark/kernel.h"
#include "queue/queue.h"

#include <string.h>

#include "base/files.h"
#include "course/workspace.h"
#include "mark/kernel_run.h"

static void say_lines(Strings lines) {
    LIST_EACH (line, lines)
        say("%s", *line);
}

static KernelResult conclude(const KernelRun *run) {
    say_lines(run->before);
    say_verdict(run->verdict, "%s", run->summary);
    say_lines(run->after);
    return (KernelResult){.status = verdict_status(run->verdict)};
}

/* The model's word is not the last, so it is not printed as a verdict. */
static KernelResult go_on_to_gpu(const KernelCheck *check, KernelCopy *copy, const KernelRun *model,
                                 const char *architectures) {
    say_lines(model->before);
    say("%s %s",
        model->verdict == VERDICT_PASSED ? "So far so good:" : "Not tried:", model->summary);
    KernelRun run;
    Problem problem = architectures ? kernel_run_on_gpu(check, copy, architectures, &run)
                                    : kernel_run_in_job(check, copy, &run);
    if (problem)
        run = (KernelRun){.verdict = VERDICT_SKIPPED,
                          .summary = text_format("%s on a GPU: %s", check->section->name, problem)};
    if (run.verdict == VERDICT_SKIPPED && check->place != KERNEL_GPU_TOO) {
        /* No GPU was asked for, and the one here turned out to be of no use. */
        say("Not tried: %s", run.summary);
        return conclude(&(KernelRun){.verdict = model->verdict, .summary = model->summary});
    }
    KernelResult result = conclude(&run);
    /* A job uses the model too, where BACKEND=cpu tells it to. */
    if (run.verdict == VERDICT_PASSED && !strstr(run.summary, "on the CPU model"))
        result.gpu_sources = copy->sources;
    return result;
}

KernelResult kernel_check(const KernelCheck *check) {
    KernelCopy copy;
    Problem problem = kernel_copy_read(check, &copy);
    if (problem)
        return (KernelResult){.status = complain(STATUS_USAGE, "%s", problem)};
    KernelRun model;
    if ((problem = kernel_run_on_model(check, &copy, &model))) {
        say_verdict(VERDICT_SKIPPED, "%s cannot be checked on this machine as it is: %s",
                    check->section->name, problem);
        return (KernelResult){.status = STATUS_CANNOT, .hindered = true};
    }
    if (model.verdict == VERDICT_FAILED)
        return conclude(&model);

    const bool model_only =
        check->place == KERNEL_CPU_ONLY || (check->place == KERNEL_HERE && queue_on_model());
    const char *architectures = model_only ? NULL : kernel_local_architectures();
    if (architectures || check->place == KERNEL_GPU_TOO)
        return go_on_to_gpu(check, &copy, &model, architectures);
    if (model.verdict == VERDICT_PASSED)
        kernel_confirm_with_nvcc(check, copy.folder, &model);
    if (model.verdict != VERDICT_FAILED)
        LIST_ADD(&model.after,
                 text_format("  next: '%s check' with --gpu %s", workspace_command(),
                             model.verdict == VERDICT_PASSED ? "tries large sizes, and times it"
                                                             : "marks it on a GPU"));
    return conclude(&model);
}
