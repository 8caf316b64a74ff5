#include "mark/mark.h"

#include "course/copy.h"
#include "course/progress.h"
#include "course/site_words.h"
#include "mark/verdicts.h"

typedef struct {
    long counts[MARK_FAILED + 1];
    long deferred; /* these are in none of the counts */
    Strings causes;
    bool hindered;
} Tally;

static Mark (*const markers[])(const Marking *, const Step *) = {
    [STEP_RUN] = mark_run,
    [STEP_QUESTION] = mark_question,
    [STEP_SCRIPT] = mark_script,
    [STEP_KERNEL] = mark_kernel,
};

static void count(Tally *tally, Mark mark, const char *cause) {
    if (mark.is_deferred)
        tally->deferred++;
    else
        tally->counts[mark.state]++;
    tally->hindered = tally->hindered || mark.hindered;
    if (mark.state == MARK_FAILED)
        LIST_ADD(&tally->causes, mark.cause ? mark.cause : cause);
}

static void mark_steps(const Marking *marking, MarkedSteps *steps, Tally *tally) {
    LIST_EACH (step, marking->exercise->key.steps) {
        if (step->kind == STEP_RUN &&
            !site_allows_run(marking->lesson_site, key_run(&marking->exercise->key, step->name)))
            continue;
        Marked marked = {markers[step->kind](marking, step), step};
        LIST_ADD(steps, marked);
        if (verdicts_counts(&marked))
            count(tally, marked.mark, text_format("%s %s", step->section->kind, step->name));
    }
}

/* A misspelt name makes its answer look blank, so these come before the steps. */
static bool report_sheet(const Marking *marking, Tally *tally) {
    bool any = false;
    LIST_EACH (finding, marking->sheet.findings) {
        /* The question may be one that the kit has withdrawn. */
        if (text_equal(finding->id, "unknown-question") && marking_awaits(marking, "answers.txt"))
            continue;
        if (!any || !marking->is_watched)
            say_finding(finding);
        count(tally, (Mark){.state = MARK_FAILED}, finding->id);
        any = true;
    }
    return any;
}

static const char *in_words(const Tally *tally) {
    static const char *const words[] = {
        [MARK_PASSED] = "passed",   [MARK_ON_MODEL] = "passed on the CPU model",
        [MARK_SKIPPED] = "skipped", [MARK_WAITING] = "waiting for a job",
        [MARK_TO_DO] = "to do",     [MARK_FAILED] = "wrong",
    };
    Strings parts = {0};
    for (size_t state = 0; state < COUNT_OF(words); state++)
        if (tally->counts[state])
            LIST_ADD(&parts, text_format("%ld %s", tally->counts[state], words[state]));
    if (tally->deferred)
        LIST_ADD(&parts, text_format("%ld to be marked when graded", tally->deferred));
    return text_join(parts, ", ");
}

static Standing standing_of(const long *counts) {
    if (counts[MARK_FAILED])
        return STANDING_FAILING;
    if (counts[MARK_TO_DO] || counts[MARK_WAITING])
        return STANDING_STARTED;
    if (counts[MARK_ON_MODEL])
        return STANDING_ON_MODEL;
    return counts[MARK_SKIPPED] ? STANDING_STARTED : STANDING_PASSED;
}

static Status conclude(const Marking *marking, const Tally *tally) {
    const Exercise *exercise = marking->exercise;
    const long *counts = tally->counts;
    bool is_graded = exercise->key.is_withheld,
         has_work = counts[MARK_FAILED] || counts[MARK_TO_DO];
    bool whole = !has_work && !counts[MARK_SKIPPED] && !counts[MARK_WAITING];
    bool is_ready = is_graded && whole;
    Standing standing = is_ready ? STANDING_STARTED : standing_of(counts);
    if (!tally->hindered || counts[MARK_FAILED])
        progress_record(exercise, (Event){EVENT_CHECK, standing, tally->causes, is_ready});
    if (has_work) {
        const char *offer =
            text_format(". For a hint: %s hint %s", workspace_command(), exercise->number);
        say_verdict(VERDICT_FAILED, "%s: %s%s", exercise->name, in_words(tally),
                    is_graded ? "" : offer);
        return STATUS_WRONG;
    }
    if (is_ready) {
        say("%s is ready to hand in: %s", exercise->name, in_words(tally));
        return STATUS_FINE;
    }
    say_verdict(whole ? VERDICT_PASSED : VERDICT_SKIPPED, "%s%s: %s", exercise->name,
                whole ? "" : " is not complete", in_words(tally));
    bool as_asked = marking->place == KERNEL_CPU_ONLY && counts[MARK_ON_MODEL] && !tally->hindered;
    return whole || as_asked ? STATUS_FINE : STATUS_CANNOT;
}

static Status mark_all(const Exercise *exercise, KernelPlace place, bool is_watched, size_t *run) {
    Marking marking;
    Tally tally = {0};
    Problem problem = marking_begin(exercise, place, &marking);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    marking.is_watched = is_watched;
    bool has_kernel = key_step(&exercise->key, STEP_KERNEL, NULL);
    if (!has_kernel && place == KERNEL_GPU_TOO)
        say("%s has no kernel to check: its jobs use the GPU, and '%s run %s' submits one.",
            exercise->name, workspace_command(), exercise->number);
    bool model_required = key_flag(&exercise->key.document->top, "model_required");
    bool uses_model = model_required || (!has_kernel && place == KERNEL_CPU_ONLY);
    Marks on_model = uses_model ? mark_on_model(&marking) : (Marks){0};
    MarkedSteps steps = {0};
    LIST_EACH (mark, on_model) {
        LIST_ADD(&steps, (Marked){*mark, NULL});
        marking.kernel_waits = marking.kernel_waits || mark->state == MARK_FAILED;
    }
    mark_steps(&marking, &steps, &tally);
    bool has_bad_sheet = report_sheet(&marking, &tally);
    if (!is_watched)
        verdicts_print(&marking, steps);
    else if (!has_bad_sheet)
        verdicts_print_first(&marking, steps);
    for (size_t i = steps.count; i-- > 0;) {
        const Marked *marked = &steps.items[i];
        if (marked->step && marked->step->kind == STEP_RUN && verdicts_counts(marked) &&
            marked->mark.state >= MARK_WAITING)
            *run = key_run(&exercise->key, marked->step->name) - exercise->key.runs.items;
    }
    /* Once a GPU has passed the work as it is now, the model can only find fault with it. */
    bool is_proven = standing_of(tally.counts) == STANDING_PASSED;
    LIST_EACH (mark, on_model) {
        bool is_owed = mark->hindered || (model_required && mark->state == MARK_SKIPPED);
        if (!is_proven || mark->state == MARK_FAILED || is_owed)
            count(&tally, *mark, "CPU model");
    }
    copy_mention_update(&exercise->workspace, marking.outdated);
    return conclude(&marking, &tally);
}

Status mark_exercise(const Exercise *exercise, KernelPlace place) {
    size_t run;
    return mark_all(exercise, place, false, &run);
}

Status mark_first_thing(const Exercise *exercise, KernelPlace place, size_t *run) {
    *run = 0;
    return mark_all(exercise, place, true, run);
}
