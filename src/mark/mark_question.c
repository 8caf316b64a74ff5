/* A [question] step: its line of answers.txt, against the key or the student's own outputs. */
#include <string.h>

#include "answers/plain.h"
#include "answers/question.h"
#include "course/localise.h"
#include "mark/marking.h"

typedef struct {
    const Marking *marking;
    const Section *section;
    const AnswerKind *kind;
    const Entry *typed; /* NULL if it is blank */
} Asked;

static Match against(const Asked *asked, const char *answer) {
    const Site *site = asked->marking->lesson_site;
    Expected expected = question_fixed(asked->section, answer, site);
    Match match = answer_match(asked->kind, asked->typed->value, &expected);
    if (match.right)
        return match;
    /* The lesson that they read has their own site's names in it. */
    expected.text = localise_text(expected.text, site);
    return answer_match(asked->kind, asked->typed->value, &expected);
}

static Mark right(const Asked *asked, const char *remark) {
    return (Mark){.state = MARK_PASSED,
                  .message =
                      text_format("%s = %s%s", asked->section->name, asked->typed->value, remark)};
}

static Mark wrong(const Asked *asked, Match match, const char *remark) {
    const char *nudge = section_value(asked->section, "nudge");
    Strings known = question_wrong_answers(asked->section);
    LIST_EACH (answer, known)
        if (against(asked, *answer).right)
            nudge = section_value(asked->section, text_format("wrong %s", *answer));
    return (Mark){.state = MARK_FAILED,
                  .message =
                      text_format("%s:%d: %s = %.80s%s", asked->marking->sheet.path,
                                  asked->typed->line, asked->section->name, asked->typed->value,
                                  match.cause ? text_format(": %s", match.cause) : remark),
                  .next = nudge};
}

static Match against_fixed(const Asked *asked) {
    Match match = {0};
    Strings answers = section_values(asked->section, "answer");
    for (size_t i = 0; i < answers.count && !match.right; i++)
        match = against(asked, answers.items[i]);
    return match;
}

static Mark mark_fixed(const Asked *asked) {
    Match match = against_fixed(asked);
    return match.right ? right(asked, "") : wrong(asked, match, " is not right");
}

static Mark mark_withheld(const Asked *asked) {
    const char *cause = answer_unreadable(asked->kind, asked->typed->value,
                                          question_fixed(asked->section, "", NULL));
    return cause ? wrong(asked, (Match){.cause = cause}, "")
                 : (Mark){
                       .state = MARK_SKIPPED, .message = asked->section->name, .is_deferred = true};
}

static const char *module_named(const Entry *entry) {
    const char *plain = answer_plain(entry->value);
    return text_trim(text_slice(plain, strcspn(plain, ",;")));
}

static Mark mark_module(const Asked *asked) {
    Match match = answer_match(asked->kind, asked->typed->value, &(Expected){0});
    LIST_EACH (other, asked->marking->sheet.answers.entries) {
        const Step *step = key_step(&asked->marking->exercise->key, STEP_QUESTION, other->key);
        if (other->line < asked->typed->line && question_kind(step->section) == asked->kind &&
            text_equal(module_named(other), module_named(asked->typed)))
            match = (Match){.cause = text_format("%s has that module already", other->key)};
    }
    return match.right ? right(asked, "") : wrong(asked, match, "");
}

typedef struct {
    Outputs sources; /* those that hold the answer, the newest first */
    bool model_only; /* there are outputs, but they cannot speak for a GPU */
} Evidence;

static Expectations expected_by(const Asked *asked, const Output *output) {
    return question_measured(asked->section, output->text, asked->marking->lesson_site);
}

/* A job that went wrong is used only where no job went right. */
static Evidence evidence_for(const Asked *asked) {
    const Marking *marking = asked->marking;
    const Run *run = key_run(&marking->exercise->key, section_value(asked->section, "run"));
    Evidence sound = {0}, unsound = {0};
    LIST_EACH (output, marking->outputs) {
        PoolMark mark = pool_mark();
        bool fits = output->ended && output_fits(output, run);
        bool is_mute = output->on_model && !key_flag(asked->section, "on_model");
        bool holds = fits && !is_mute && expected_by(asked, output).count;
        RunState state = holds ? output_judge(output, run, NULL).state : RUN_DONE;
        pool_release(mark);
        unsound.model_only = unsound.model_only || (fits && is_mute);
        Evidence *evidence = state == RUN_WRONG || state == RUN_HINDERED ? &unsound : &sound;
        if (holds)
            LIST_ADD(&evidence->sources, *output);
    }
    return sound.sources.count ? sound : unsound;
}

/* A right match if there is one, else the first. */
static Match against_output(const Asked *asked, const Output *output) {
    Expectations all = expected_by(asked, output);
    Match first = {0};
    LIST_EACH (expected, all) {
        Match match = answer_match(asked->kind, asked->typed->value, expected);
        first = match.right || expected == all.items ? match : first;
    }
    return first;
}

static Mark without_evidence(const Asked *asked, Evidence evidence) {
    const Marking *marking = asked->marking;
    const char *name = asked->section->name;
    const char *setting = question_missing_setting(asked->section, marking->lesson_site);
    const Step *step =
        key_step(&marking->exercise->key, STEP_RUN, section_value(asked->section, "run"));
    const char *about = key_run(&marking->exercise->key, step->name)->about;
    MarkState run = mark_run(marking, step).state;
    if (setting)
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format("%s: the site file has no %s", name, setting)};
    if (evidence.model_only && run <= MARK_SKIPPED)
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format("%s: needs a GPU; the CPU model cannot say", name)};
    if (run == MARK_SKIPPED)
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format("%s: its job was skipped", name)};
    if (run < MARK_SKIPPED)
        return (Mark){.state = MARK_SKIPPED,
                      .message = text_format("%s: no output of '%s' holds this", name, about)};
    const char *lack =
        run == MARK_FAILED ? "has not come far enough to show it" : "is not there yet";
    return (Mark){.state = run == MARK_WAITING ? MARK_WAITING : MARK_TO_DO,
                  .message =
                      asked->typed
                          ? text_format("%s: it is marked against the output of '%s', which %s",
                                        name, about, lack)
                          : NULL};
}

static Mark mark_measured(const Asked *asked) {
    Evidence evidence = evidence_for(asked);
    if (!evidence.sources.count)
        return without_evidence(asked, evidence);
    if (!asked->typed)
        return (Mark){.state = MARK_TO_DO};
    LIST_EACH (output, evidence.sources) {
        PoolMark mark = pool_mark();
        bool agrees = against_output(asked, output).right;
        pool_release(mark);
        if (agrees)
            return right(asked, text_format(", by %s", output_label(output)));
    }
    const Output *newest = evidence.sources.items;
    return wrong(asked, against_output(asked, newest),
                 text_format(" does not agree with %s%s", output_label(newest),
                             evidence.sources.count > 1 ? ", or any earlier job" : ""));
}

static Mark mark_prediction(const Asked *asked) {
    Match match = against_fixed(asked);
    if (!match.right) {
        Strings answers = section_values(asked->section, "answer");
        match.cause = text_format("predict one of %s", text_join(answers, ", "));
        return wrong(asked, match, "");
    }
    Evidence evidence = section_value(asked->section, "run") ? evidence_for(asked) : (Evidence){0};
    if (!evidence.sources.count)
        return right(asked, ", a prediction");
    const Output *newest = evidence.sources.items;
    const char *label = output_label(newest);
    return right(asked, against_output(asked, newest).right
                            ? text_format(", a prediction that %s bore out", label)
                            : text_format(", a prediction; %s found: %s", label,
                                          expected_by(asked, newest).items->text));
}

Mark mark_question(const Marking *marking, const Step *step) {
    Asked asked = {marking, step->section, question_kind(step->section),
                   sheet_answer(&marking->sheet, step->name)};
    if (!strings_contain(marking->sheet.asked, step->name) &&
        marking_awaits(marking, "answers.txt"))
        return (Mark){.state = MARK_SKIPPED,
                      .message =
                          text_format("%s: this question comes with the update", step->name)};
    const char *kind = section_value(step->section, "kind");
    bool is_prediction = text_equal(kind, "prediction");
    if (section_value(step->section, "run") && !is_prediction)
        return mark_measured(&asked);
    if (!asked.typed)
        return (Mark){.state = MARK_TO_DO};
    if (is_prediction)
        return mark_prediction(&asked);
    if (text_equal(kind, "module"))
        return mark_module(&asked);
    return marking->exercise->key.is_withheld ? mark_withheld(&asked) : mark_fixed(&asked);
}
