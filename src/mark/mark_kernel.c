/* A [kernel] step: the checker's verdict now, and whether a GPU has passed the same code. */
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "mark/mark.h"
#include "mark/sources.h"

static const char *offer_of(const Exercise *exercise, KernelResult result,
                            const char *file_option) {
    return text_format("  to see it as a picture: %s show %s%s%s", workspace_command(),
                       exercise->number, file_option, result.show_options);
}

Status mark_kernel_file(const Exercise *exercise, const char *file, KernelPlace place) {
    const Step *step = key_step(&exercise->key, STEP_KERNEL, NULL);
    if (!step)
        return complain(STATUS_USAGE, "%s has no kernel to mark; '%s cpu %s' runs a whole program",
                        exercise->name, workspace_command(), text_shell_word(file));
    KernelCheck check = kernel_of(exercise, file);
    check.place = place;
    KernelResult result = kernel_check(&check);
    if (result.show_options)
        say("%s", offer_of(exercise, result, text_format(" --file %s", text_shell_word(file))));
    return result.status;
}

/* A check on a GPU leaves no job output here, so its `source:` lines are kept in this file. */
static const char *pass_file(const Exercise *exercise, const Step *step) {
    return workspace_file(&exercise->workspace,
                          text_format("%s.%s.gpu-pass", exercise->name, step->name));
}

static void remember(const Exercise *exercise, const Step *step, KernelResult result) {
    const char *path = pass_file(exercise, step), *lines = result.gpu_sources;
    Problem problem = lines ? file_write(path, lines, strlen(lines), 0666) : NULL;
    if (problem)
        complain(STATUS_FINE, "this pass is not remembered: %s", problem);
    if (result.status == STATUS_WRONG)
        unlink(path);
}

static bool has_passed_on_a_gpu(const Marking *marking, const Step *step, const char *source) {
    const Exercise *exercise = marking->exercise;
    const Strings names = {&source, 1};
    const char *verdict = text_format("^PASSED %s on ", step->name);
    Contents kept;
    bool passed = !file_read(pass_file(exercise, step), MIB, &kept) &&
                  !sources_change(kept.text, names, exercise->folder);
    LIST_EACH (output, marking->outputs) {
        PoolMark mark = pool_mark();
        passed = passed || (output_ended_well(output) && !output->on_model &&
                            pattern_find(verdict, output->text, NULL) &&
                            !sources_change(output->text, names, exercise->folder));
        pool_release(mark);
    }
    return passed;
}

static Mark mark_of(const Marking *marking, const Step *step, KernelResult result,
                    const char *source) {
    if (result.hindered)
        return (Mark){.state = MARK_SKIPPED, .hindered = true};
    if (result.status != STATUS_FINE && result.status != STATUS_CANNOT)
        return (Mark){.state = MARK_FAILED};
    if (result.gpu_sources)
        return (Mark){.state = MARK_PASSED};
    if (has_passed_on_a_gpu(marking, step, source))
        return (Mark){.state = MARK_PASSED,
                      .message = text_format("%s: a GPU has passed it as it is now", source)};
    if (result.status == STATUS_FINE)
        return (Mark){.state = MARK_ON_MODEL};
    return (Mark){.state = MARK_SKIPPED, .hindered = marking->place == KERNEL_GPU_TOO};
}

Mark mark_kernel(const Marking *marking, const Step *step) {
    const Exercise *exercise = marking->exercise;
    const char *source = text_format("%s.cu", step->name);
    KernelCheck check = kernel_of(exercise, exercise_path(exercise, source));
    check.name = step->name;
    check.place = marking->is_watched ? KERNEL_CPU_ONLY : marking->place;
    check.quiet = marking->is_watched || marking->kernel_waits;
    KernelResult result = kernel_check(&check);
    if (exercise->workspace.is_copy)
        remember(exercise, step, result);
    Mark mark = mark_of(marking, step, result, source);
    const char *offer = result.show_options ? offer_of(exercise, result, "") : "";
    if (marking->is_watched && result.status == STATUS_FINE)
        mark.report = pattern_group("^(PASSED .*)", result.report);
    else if (marking->is_watched)
        mark.report = text_trim(text_format(
            "%s%s", result.report,
            text_equal(result.show_options, "") ? "  to see it as a picture, press p" : offer));
    else if (marking->kernel_waits)
        mark.report = text_trim(text_format("%s%s", result.report, offer));
    else if (*offer)
        say("%s", offer);
    return mark;
}
