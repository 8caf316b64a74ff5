#include "grade/score.h"

#include <unistd.h>

#include "base/files.h"
#include "mark/marking.h"

static bool was_handed_in(const Attempt *attempt, const char *name) {
    return attempt->state == ATTEMPT_FOUND && !attempt_doubt(attempt, name) &&
           file_exists(path_join(attempt->folder, name));
}

bool score_needs_kernel(const Attempt *attempt, const Step *step) {
    return step->kind == STEP_KERNEL && (step->points > 0 || key_speed_scale(step).count) &&
           was_handed_in(attempt, attempt_file(step, NULL));
}

/* An output is a text that its student could have typed. */
static const char *why_left_out(const Step *step, const Site *site) {
    if (step->kind == STEP_RUN)
        return "a job's output cannot be made again";
    if (step->kind == STEP_QUESTION && section_value(step->section, "run") &&
        !text_equal(section_value(step->section, "kind"), "prediction"))
        return "it rests on a job's output, which cannot be made again";
    return step->kind == STEP_SCRIPT && !site ? "a job script is marked for a site: give --site"
                                              : NULL;
}

static Part judged(Part part, bool is_right, const char *says) {
    part.points = is_right ? part.out_of : 0;
    part.says = says;
    return part;
}

static Part not_graded(Part part, PartState state, const char *why) {
    part.state = state;
    part.says = why;
    return part;
}

static Part part_of_mark(Part part, Mark mark) {
    const char *says = text_format("%s%s%s", mark.message ? mark.message : "not answered",
                                   mark.next ? "\n" : "", mark.next ? mark.next : "");
    return mark.state == MARK_SKIPPED ? not_graded(part, PART_UNJUDGED, says)
                                      : judged(part, mark.state == MARK_PASSED, says);
}

static Part part_of_question(Part part, Marking *marking, const Step *step) {
    Sheet *sheet = &marking->sheet;
    Problem problem =
        sheet->asked.count
            ? NULL
            : sheet_read("answers.txt", key_names(&marking->exercise->key, STEP_QUESTION), sheet);
    if (problem) {
        *sheet = (Sheet){0};
        return not_graded(part, PART_UNJUDGED, problem);
    }
    if (strings_contain(sheet->answered_twice, step->name))
        return judged(part, false, "answers.txt has two different answers to it");
    if (strings_contain(sheet->misspelt, step->name) && !sheet_answer(sheet, step->name))
        return not_graded(
            part, PART_UNJUDGED,
            text_format("answers.txt has a name that may be a misspelt %s", step->name));
    return part_of_mark(part, mark_question(marking, step));
}

static Part part_of_kernel(Part part, const KernelRun *run) {
    Strings lines = {0};
    LIST_ADD(&lines, run->summary);
    strings_add_all(&lines, run->before.items);
    strings_add_all(&lines, run->after.items);
    const char *says = text_join(lines, "\n");
    return run->verdict == VERDICT_SKIPPED ? not_graded(part, PART_UNJUDGED, says)
                                           : judged(part, run->verdict == VERDICT_PASSED, says);
}

static Part part_of_speed(const Step *step, Part kernel, const KernelRun *run, bool on_gpu) {
    Part part = {.name = text_format("speed of %s", step->name)};
    SpeedScale scale = key_speed_scale(step);
    LIST_EACH (level, scale)
        part.out_of += level->points;
    if (!on_gpu)
        return not_graded(part, PART_LEFT_OUT, "only --gpu measures it");
    if (kernel.state != PART_JUDGED)
        return not_graded(part, kernel.state, "the kernel is not graded");
    if (!run || run->verdict != VERDICT_PASSED)
        return judged(part, false, "only a right kernel is timed");
    if (!run->share)
        return not_graded(part, PART_UNJUDGED,
                          "it was not timed beside the spec's baseline, on a GPU of its own");
    double percent = 100 * strtod(run->share, NULL);
    Strings levels = {0};
    LIST_EACH (level, scale) {
        part.points += percent + 1e-9 >= level->percent ? level->points : 0;
        LIST_ADD(&levels, text_format("%g at %g%%", level->points, level->percent));
    }
    part.says = text_format("%g%% of the baseline; the points are %s", percent,
                            text_join(levels, ", and "));
    return part;
}

static Part part_of_step(const Attempt *attempt, Marking *marking, const Step *step,
                         const KernelRun *run) {
    Part part = {.name = text_format("%s %s", step->section->kind, step->name),
                 .out_of = step->points};
    const char *file = attempt_file(step, marking->site), *why = why_left_out(step, marking->site);
    if (why)
        return not_graded(part, PART_LEFT_OUT, why);
    if (attempt->state != ATTEMPT_FOUND || attempt_doubt(attempt, file))
        return not_graded(part, PART_UNJUDGED, attempt_doubt(attempt, file));
    if (!was_handed_in(attempt, file))
        return judged(part, false, text_format("%s was not handed in", file));
    return run                         ? part_of_kernel(part, run)
           : step->kind == STEP_SCRIPT ? part_of_mark(part, mark_script(marking, step))
                                       : part_of_question(part, marking, step);
}

static void add_part(Score *score, Part part) {
    if (part.out_of == 0)
        return;
    LIST_ADD(&score->parts, part);
    score->points += part.points;
    score->out_of += part.state == PART_LEFT_OUT ? 0 : part.out_of;
    score->is_whole = score->is_whole && part.state != PART_UNJUDGED;
}

Score score_attempt(const Attempt *attempt, JudgedKernels kernels, const GradeRequest *request) {
    Score score = {.attempt = attempt, .ran_on = "", .share = ""};
    /* From there, messages name a file as its student did. */
    score.is_whole = attempt->state == ATTEMPT_FOUND && chdir(attempt->folder) == 0;
    /* A working copy for the instructor's site, with no outputs and no memory of its own. */
    Exercise exercise = *attempt->exercise;
    exercise.folder = attempt->folder;
    exercise.workspace = workspace_copy_at(attempt->submitted->folder);
    exercise.workspace.site_file = request->site ? request->site->path : NULL;
    Marking marking = {.exercise = &exercise, .site = request->site, .lesson_site = request->site};
    LIST_EACH (step, exercise.key.steps) {
        const KernelRun *run = NULL;
        LIST_EACH (kernel, kernels)
            run = kernel->step == step ? &kernel->run : run;
        if (step->points == 0 && !key_speed_scale(step).count)
            continue;
        Part part = part_of_step(attempt, &marking, step, run);
        add_part(&score, part);
        if (step->kind == STEP_KERNEL)
            add_part(&score, part_of_speed(step, part, run, request->on_gpu));
        if (run && run->verdict != VERDICT_SKIPPED)
            score.ran_on = run->on_gpu ? "GPU" : "CPU model";
        if (run && run->verdict == VERDICT_PASSED) {
            score.share = run->share ? run->share : "";
            score.right_kernel = path_join(attempt->folder, attempt_file(step, NULL));
        }
    }
    score.is_whole = score.is_whole && score.out_of > 0;
    return score;
}
