#include "mark/verdicts.h"

#include "answers/sheet_text.h"
#include "base/files.h"

static bool is_optional(const Marked *marked) {
    return marked->step && marked->step->optional;
}

static bool is_kind(const Marked *marked, StepKind kind) {
    return marked->step && marked->step->kind == kind;
}

bool verdicts_counts(const Marked *marked) {
    return !is_optional(marked) ||
           (is_kind(marked, STEP_QUESTION) && marked->mark.state == MARK_FAILED);
}

/* The first that is wrong, else the first that is to do, waits or was skipped; or NULL. */
static const Marked *first_thing(MarkedSteps steps) {
    const Marked *first = NULL;
    LIST_EACH (marked, steps)
        if (verdicts_counts(marked) && !marked->mark.is_deferred &&
            marked->mark.state > (first ? first->mark.state : MARK_ON_MODEL))
            first = marked;
    return first;
}

static void print(const Marking *marking, const Marked *marked, bool with_advice) {
    static const Verdict verdicts[] = {
        [MARK_PASSED] = VERDICT_PASSED,   [MARK_ON_MODEL] = VERDICT_PASSED,
        [MARK_SKIPPED] = VERDICT_SKIPPED, [MARK_WAITING] = VERDICT_SKIPPED,
        [MARK_TO_DO] = VERDICT_FAILED,    [MARK_FAILED] = VERDICT_FAILED,
    };
    Mark mark = marked->mark;
    if (mark.report)
        say("%s", mark.report);
    if (!mark.message || (is_optional(marked) && mark.state == MARK_TO_DO))
        return;
    say_verdict(verdicts[mark.state], "%s%s", mark.message,
                is_optional(marked) ? " (optional)" : "");
    if (mark.next && with_advice)
        say("  %s", text_replace(exercise_localise(marking->exercise, mark.next, marking->site),
                                 "\n", "\n  "));
}

/* A blank answer, or a job with no output yet. Those of one kind share a line. */
static bool is_untried(const Marked *marked) {
    return marked->mark.state == MARK_TO_DO && !is_optional(marked) &&
           (is_kind(marked, STEP_QUESTION) ? !marked->mark.message : marked->mark.is_untried);
}

static void print_untried(const Marking *marking, MarkedSteps steps, StepKind kind,
                          const Marked *but) {
    const Exercise *exercise = marking->exercise;
    Strings names = {0};
    LIST_EACH (marked, steps)
        if (marked != but && is_kind(marked, kind) && is_untried(marked))
            LIST_ADD(&names, kind == STEP_RUN
                                 ? exercise_run_command(exercise,
                                                        key_run(&exercise->key, marked->step->name))
                                 : marked->step->name);
    if (names.count && kind == STEP_QUESTION)
        say_verdict(VERDICT_FAILED, "not answered yet in %s: %s", marking->sheet.path,
                    text_join(names, ", "));
    else if (names.count)
        say_verdict(VERDICT_FAILED, "not run yet: %s", text_join(names, ", "));
}

static void print_deferred(MarkedSteps steps) {
    Strings names = {0};
    LIST_EACH (marked, steps)
        if (marked->mark.is_deferred)
            LIST_ADD(&names, marked->mark.message);
    if (names.count)
        say_verdict(VERDICT_SKIPPED, "answered; marked when graded: %s", text_join(names, ", "));
}

static void print_question(const Marking *marking, const char *name) {
    Contents sheet = {.text = ""};
    file_read_text(marking->sheet.path, MIB, &sheet);
    say_verdict(VERDICT_FAILED, "not answered yet in %s: %s", marking->sheet.path, name);
    SheetQuestions questions = sheet_questions(sheet.text);
    LIST_EACH (question, questions)
        if (text_equal(question->name, name))
            LIST_EACH (line, question->wording)
                say(" %s", *line + (**line == '#'));
}

void verdicts_print_first(const Marking *marking, MarkedSteps steps) {
    const Marked *first = first_thing(steps);
    if (first && is_kind(first, STEP_QUESTION) && is_untried(first))
        print_question(marking, first->step->name);
    else if (first)
        print(marking, first, true);
    if (first && is_kind(first, STEP_RUN) && first->mark.state >= MARK_TO_DO)
        say("  Or press g.");
    LIST_EACH (marked, steps)
        if (is_kind(marked, STEP_KERNEL) && marked->mark.state <= MARK_ON_MODEL)
            say("%s", marked->mark.report);
}

void verdicts_print(const Marking *marking, MarkedSteps steps) {
    const Marked *first = first_thing(steps);
    first = first && first->mark.state >= MARK_TO_DO ? first : NULL;
    bool asks_questions = first && is_kind(first, STEP_QUESTION) && is_untried(first);
    if (asks_questions)
        print_untried(marking, steps, STEP_QUESTION, NULL);
    else if (first)
        print(marking, first, true);
    LIST_EACH (marked, steps)
        if (marked != first && !is_untried(marked) && !marked->mark.is_deferred)
            print(marking, marked, marked->mark.state != MARK_TO_DO);
    print_deferred(steps);
    /* While the code is wrong, the rest can wait. The last line counts it. */
    if (first && first->mark.state == MARK_FAILED && (!first->step || is_kind(first, STEP_KERNEL)))
        return;
    print_untried(marking, steps, STEP_RUN, first);
    if (!asks_questions)
        print_untried(marking, steps, STEP_QUESTION, NULL);
}
