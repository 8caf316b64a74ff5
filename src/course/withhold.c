#include "course/withhold.h"

#include "answers/question.h"
#include "base/among.h"

/* These name what stays, so that a name that keys gain later is withheld until it is added here. */
static const char kept_at_top[] = "format title minutes model_run model_required";
static const char kept_in_any_step[] = "about optional points";
static const char *const kept_in_step[] = {
    [STEP_RUN] =
        "script options arguments after needs is is_not shows fails sources on_model differs",
    [STEP_QUESTION] = "kind unit",
    [STEP_SCRIPT] = "",
    [STEP_KERNEL] = "speed_points",
};
static const char kept_if_measured[] = "run find or_find value tolerance on_model";

static bool stays(const Step *step, const char *name) {
    if (among(name, kept_in_any_step) || among(name, kept_in_step[step->kind]))
        return true;
    /* Any of a prediction's answers passes, so they give nothing away. */
    if (text_equal(name, "answer"))
        return text_equal(section_value(step->section, "kind"), "prediction");
    return section_value(step->section, "run") && among(name, kept_if_measured);
}

static void print_step(FILE *stream, const Step *step) {
    const Section *section = step->section;
    fprintf(stream, "\n[%s %s]\n", section->kind, step->name);
    LIST_EACH (entry, section->entries)
        if (stays(step, entry->key))
            keyvalue_print(stream, entry->key, entry->value);
    if (step->kind == STEP_QUESTION && question_kind(section) == answer_kind("choice"))
        keyvalue_print(stream, "choices", text_join(question_choices(section), " "));
}

const char *withheld_text(const Key *key) {
    TextBuffer buffer;
    text_open(&buffer);
    LIST_EACH (entry, key->document->top.entries)
        if (among(entry->key, kept_at_top))
            keyvalue_print(buffer.stream, entry->key, entry->value);
    keyvalue_print(buffer.stream, "withheld", "yes");
    LIST_EACH (step, key->steps)
        print_step(buffer.stream, step);
    return text_close(&buffer);
}
