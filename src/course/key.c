#include "course/key.h"

#include <string.h>

#include "answers/question.h"
#include "base/files.h"
#include "base/pattern.h"
#include "course/settings.h"

static Problem at_line(const Key *key, int line, Problem problem) {
    return problem ? text_format("%s:%d: %s", key->document->path, line, problem) : NULL;
}

bool key_flag(const Section *section, const char *name) {
    return text_equal(section_value(section, name), "yes");
}

static Strings words_of(const Section *section, const char *name) {
    return text_split(text_join(section_values(section, name), " "), " \t");
}

#define POINTS "[0-9]{1,4}(\\.[0-9]{1,2})?"

/* What the value of an entry must look like, in whichever section it stands. */
static const struct {
    const char *key, *pattern, *expected;
} value_forms[] = {
    {"optional", "^(yes|no)$", "yes or no"},
    {"on_model", "^(yes|no)$", "yes or no"},
    {"model_required", "^(yes|no)$", "yes or no"},
    {"withheld", "^yes$", "yes, or left out"},
    {"fails", "^(yes|no|either)$", "yes, no or either"},
    {"needs", "^((gpu|slurm|(python|tool):[^ ]+)( +|$))+$",
     "words from gpu, slurm, python:MODULE and tool:PROGRAM"},
    {"tolerance", "^[0-9]*\\.?[0-9]+ ?%?$", "an amount, or a share such as 10%"},
    {"points", "^" POINTS "$", "a number such as 2 or 0.5"},
    {"speed_points", "^" POINTS " +at +" POINTS " ?%$", "points and a share, as in '2 at 50%'"},
    {"gpus", "^[0-9]+$", "a whole number"},
    {"most_minutes", "^[1-9][0-9]*$", "a whole number"},
    {"directive", "^[a-z-]+ +.+ :: .", "'OPTION PATTERN :: nudge'"},
    {"command", ". :: .", "'PATTERN :: nudge'"},
};

static Problem check_entry(const Entry *entry) {
    for (size_t i = 0; i < COUNT_OF(value_forms); i++)
        if (text_equal(entry->key, value_forms[i].key) &&
            !pattern_find(value_forms[i].pattern, entry->value, NULL))
            return text_format("%s must be %s", entry->key, value_forms[i].expected);
    if (pattern_find("^(is|is_not|shows|differs|find|or_find)$", entry->key, NULL))
        return pattern_check(entry->value);
    if (pattern_find("^(directive|command)$", entry->key, NULL))
        return pattern_check(text_slice(entry->value, strstr(entry->value, " :: ") - entry->value));
    return NULL;
}

static Problem read_run(Key *key, const Section *section) {
    TRY(section_check_keys(key->document, section,
                           WORDS("about", "script", "options", "arguments", "after", "needs", "is",
                                 "is_not", "shows", "fails", "sources", "optional", "nudge",
                                 "on_model", "differs", "points")));
    const char *about = section_value(section, "about"), *fails = section_value(section, "fails");
    Run run = {
        .name = section->name,
        .about = about ? about : "the job",
        .script = section_value(section, "script"),
        .after = section_value(section, "after"),
        .nudge = section_value(section, "nudge"),
        .differs = section_value(section, "differs"),
        .options = words_of(section, "options"),
        .arguments = words_of(section, "arguments"),
        .needs = words_of(section, "needs"),
        .is = section_values(section, "is"),
        .is_not = section_values(section, "is_not"),
        .shows = section_values(section, "shows"),
        .sources = words_of(section, "sources"),
        .fails = text_equal(fails, "either") ? FAILS_EITHER
                 : text_equal(fails, "yes")  ? FAILS_YES
                                             : FAILS_NO,
        .optional = key_flag(section, "optional"),
        .on_model = key_flag(section, "on_model"),
    };
    if (run.after && !key_run(key, run.after))
        return at_line(key, section->line, text_format("no earlier run is named '%s'", run.after));
    LIST_ADD(&key->runs, run);
    return NULL;
}

static Problem check_kernel(const Key *key, const Section *section) {
    return section_check_keys(key->document, section, WORDS("optional", "points", "speed_points"));
}

static Problem check_question(const Key *key, const Section *section) {
    return question_validate(key->document, section, key_names(key, STEP_RUN), key->is_withheld);
}

static Problem check_script(const Key *key, const Section *section) {
    return section_check_keys(
        key->document, section,
        WORDS("about", "gpus", "most_minutes", "directive", "command", "optional", "points"));
}

static const struct {
    const char *word;
    Problem (*check)(const Key *key, const Section *section); /* once all have been read */
    double points; /* unless it is optional, or the key says otherwise */
} step_kinds[] = {
    [STEP_RUN] = {"run", NULL, 1},
    [STEP_QUESTION] = {"question", check_question, 1},
    [STEP_SCRIPT] = {"script", check_script, 1},
    [STEP_KERNEL] = {"kernel", check_kernel, 10},
};

static Problem read_hint(Key *key, const Section *section) {
    TRY(section_check_keys(key->document, section, WORDS("text")));
    if (!section->entries.count)
        return at_line(key, section->line, "this hint has no text");
    LIST_ADD(&key->hints, text_join(section_values(section, "text"), "\n"));
    return NULL;
}

static Problem read_section(Key *key, const Section *section) {
    if (text_equal(section->kind, "hint"))
        return read_hint(key, section);
    StepKind kind = 0;
    while (kind < COUNT_OF(step_kinds) && !text_equal(section->kind, step_kinds[kind].word))
        kind++;
    if (kind == COUNT_OF(step_kinds))
        return at_line(key, section->line, "a section is a run, question, script, kernel or hint");
    if (!*section->name || key_step(key, kind, section->name))
        return at_line(key, section->line,
                       text_format("each %s needs a name of its own", section->kind));
    LIST_EACH (entry, section->entries)
        TRY(at_line(key, entry->line, check_entry(entry)));
    if (kind == STEP_RUN)
        TRY(read_run(key, section));
    const char *stated = section_value(section, "points");
    bool optional = key_flag(section, "optional");
    double points = stated ? strtod(stated, NULL) : optional ? 0 : step_kinds[kind].points;
    LIST_ADD(&key->steps, (Step){kind, section->name, section, optional, points});
    return NULL;
}

Problem key_parse(const char *path, const char *text, size_t size, Key *key) {
    Document *document = pool_alloc(sizeof *document);
    *key = (Key){.document = document};
    TRY(keyvalue_parse(path, text, size, document));
    if (section_entry(&document->top, "format"))
        TRY(stored_format_check(document));
    TRY(section_check_keys(
        document, &document->top,
        WORDS("format", "title", "minutes", "model_run", "model_required", "withheld")));
    LIST_EACH (entry, document->top.entries)
        TRY(at_line(key, entry->line, check_entry(entry)));
    const char *minutes = section_value(&document->top, "minutes");
    key->title = section_value(&document->top, "title");
    key->is_withheld = key_flag(&document->top, "withheld");
    if (!key->title || !minutes || !text_to_long(minutes, &key->minutes))
        return at_line(key, 1, "a key starts with a title and a whole number of minutes");
    LIST_EACH (section, document->sections)
        TRY(read_section(key, section));
    LIST_EACH (step, key->steps)
        if (step_kinds[step->kind].check)
            TRY(step_kinds[step->kind].check(key, step->section));
    return key->steps.count ? NULL : at_line(key, 1, "this key has nothing to mark");
}

Problem key_read(const char *path, Key *key) {
    Contents contents;
    *key = (Key){0};
    TRY(file_read(path, MIB, &contents));
    return key_parse(path, contents.text, contents.size, key);
}

const Run *key_run(const Key *key, const char *name) {
    LIST_EACH (run, key->runs)
        if (!name || text_equal(run->name, name))
            return run;
    return NULL;
}

const Step *key_step(const Key *key, StepKind kind, const char *name) {
    LIST_EACH (step, key->steps)
        if (step->kind == kind && (!name || text_equal(step->name, name)))
            return step;
    return NULL;
}

SpeedScale key_speed_scale(const Step *kernel) {
    SpeedScale scale = {0};
    Strings lines = section_values(kernel->section, "speed_points");
    LIST_EACH (line, lines)
        LIST_ADD(&scale, (SpeedPoints){strtod(*line, NULL), strtod(strchr(*line, 't') + 1, NULL)});
    return scale;
}

Strings key_names(const Key *key, StepKind kind) {
    Strings names = {0};
    LIST_EACH (step, key->steps)
        if (step->kind == kind)
            LIST_ADD(&names, step->name);
    return names;
}
