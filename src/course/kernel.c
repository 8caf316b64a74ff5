#include "course/kernel.h"

#include "base/files.h"
#include "course/kernel_run.h"
#include "course/workspace.h"

Problem kernel_validate(const Document *key, const Section *section) {
    const char *driver = text_format("%s/src/harness/drivers/%s.cu", kit_root(), section->name);
    if (!file_exists(driver))
        return text_format("%s:%d: there is no driver %s", key->path, section->line, driver);
    return section_check_keys(key, section, WORDS("optional"));
}

static void say_lines(Strings lines) {
    LIST_EACH (line, lines)
        say("%s", *line);
}

static Status conclude(const KernelRun *run) {
    say_lines(run->before);
    say_verdict(run->verdict, "%s", run->summary);
    say_lines(run->after);
    return verdict_status(run->verdict);
}

/* The model's word is not the last, so it is not printed as a verdict. */
static Status go_on_to_gpu(const KernelCheck *check, const char *folder, const KernelRun *model,
                           const char *architectures) {
    say_lines(model->before);
    say("%s %s",
        model->verdict == VERDICT_PASSED ? "So far so good:" : "Not tried:", model->summary);
    KernelRun run;
    Problem problem = architectures ? kernel_run_on_gpu(check, folder, architectures, &run)
                                    : kernel_run_in_job(check, folder, &run);
    if (problem)
        run = (KernelRun){.verdict = VERDICT_SKIPPED,
                          .summary = text_format("%s on a GPU: %s", check->section->name, problem)};
    if (run.verdict != VERDICT_SKIPPED || check->place == KERNEL_GPU_TOO)
        return conclude(&run);
    /* No GPU was asked for, and the one here turned out to be of no use. */
    say("Not tried: %s", run.summary);
    return conclude(&(KernelRun){.verdict = model->verdict, .summary = model->summary});
}

Status kernel_check(const KernelCheck *check) {
    const char *folder;
    Problem problem = folder_scratch(&folder);
    if (problem || (problem = kernel_lay_out(check, folder)))
        return complain(STATUS_USAGE, "%s", problem);
    KernelRun model;
    if ((problem = kernel_run_on_model(check, folder, &model)))
        return complain(STATUS_CANNOT, "%s", problem);
    if (model.verdict == VERDICT_FAILED)
        return conclude(&model);

    const bool model_only =
        check->place == KERNEL_CPU_ONLY || (check->place == KERNEL_HERE && workspace_on_model());
    const char *architectures = model_only ? NULL : kernel_local_architectures();
    if (architectures || check->place == KERNEL_GPU_TOO)
        return go_on_to_gpu(check, folder, &model, architectures);
    if (model.verdict == VERDICT_PASSED)
        kernel_confirm_with_nvcc(check, folder, &model);
    if (model.verdict != VERDICT_FAILED)
        LIST_ADD(&model.after,
                 text_format("  next: '%s check' with --gpu %s", workspace_command(),
                             model.verdict == VERDICT_PASSED ? "tries large sizes, and times it"
                                                             : "marks it on a GPU"));
    return conclude(&model);
}
