#include "answers/question.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "answers/formula.h"
#include "base/pattern.h"

static const char setting_pattern[] = "\\{([a-z_]+)\\}", wrong_prefix[] = "wrong ";

Strings question_wrong_answers(const Section *question) {
    Strings answers = {0};
    LIST_EACH (entry, question->entries)
        if (text_starts(entry->key, wrong_prefix))
            LIST_ADD(&answers, entry->key + strlen(wrong_prefix));
    return answers;
}

const AnswerKind *question_kind(const Section *question) {
    const char *kind = section_value(question, "kind"), *answer = section_value(question, "answer");
    bool lettered = text_equal(kind, "prediction") && answer && strlen(answer) == 1;
    return answer_kind(lettered ? "choice" : kind);
}

static const char *formula_of(const Section *question) {
    const char *formula = section_value(question, "value");
    return formula ? formula : "$1";
}

static const char *with_settings(const char *text, const Site *site, const char **missing) {
    Strings groups;
    *missing = NULL;
    for (const char *rest = text; pattern_find(setting_pattern, rest, &groups);) {
        const char *value = site_value(site, groups.items[1]);
        if (!value && !*missing)
            *missing = groups.items[1];
        text = text_replace(text, groups.items[0], value ? value : "1");
        rest = strstr(rest, groups.items[0]) + 1;
    }
    return text;
}

const char *question_missing_setting(const Section *question, const Site *site) {
    const char *missing;
    with_settings(formula_of(question), site, &missing);
    return missing;
}

/* Without a `unit`, a number that is read straight from an output is in the unit printed there. */
static const char *unit_of(const Section *question) {
    const char *unit = section_value(question, "unit"), *find = section_value(question, "find");
    if (unit || !find || section_value(question, "value"))
        return unit;
    return pattern_group("\\) [+*]?([A-Za-z]+(/[A-Za-z]+)?)", find);
}

static int in_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Strings question_choices(const Section *question) {
    const char *stated = section_value(question, "choices");
    if (stated)
        return text_split(stated, " ");
    Strings letters = question_wrong_answers(question), right = section_values(question, "answer");
    LIST_EACH (answer, right)
        LIST_ADD(&letters, text_lower(*answer));
    LIST_SORT(letters, in_order);
    return letters;
}

static Expected expecting(const Section *question, const char *text, double number,
                          const char *default_tolerance) {
    const char *tolerance = section_value(question, "tolerance");
    tolerance = tolerance ? tolerance : default_tolerance;
    double scale = text_ends(tolerance, "%") ? fabs(number) / 100 : 1;
    return (Expected){text, number, strtod(tolerance, NULL) * scale, unit_of(question),
                      question_choices(question)};
}

Expected question_fixed(const Section *question, const char *answer, const Site *site) {
    const char *missing, *text = with_settings(answer, site, &missing);
    double number;
    if (formula_evaluate(text, (Strings){0}, &number))
        number = NAN;
    return expecting(question, missing ? answer : text, number, "0");
}

/* Adds the groups of the pattern's match after `skipped` earlier ones. */
static bool add_groups(const char *pattern, const char *text, size_t skipped, Strings *values) {
    for (; skipped && text; skipped--)
        text = pattern_after(pattern, text);
    Strings groups;
    if (!text || !pattern_find(pattern, text, &groups) || groups.count < 2)
        return false;
    strings_add_all(values, groups.items + 1);
    return true;
}

/* The patterns go round until there are enough groups; one used again finds its next match. */
static bool find_groups(Strings patterns, const char *text, size_t wanted, Strings *values) {
    for (size_t turn = 0; turn < patterns.count || values->count < wanted; turn++) {
        const char *pattern = patterns.items[turn % patterns.count];
        size_t uses = 0;
        for (size_t earlier = 0; earlier < turn; earlier++)
            uses += text_equal(patterns.items[earlier % patterns.count], pattern);
        if (!add_groups(pattern, text, uses, values))
            return false;
    }
    return true;
}

static void add_measured(const Section *question, Strings patterns, const char *output,
                         const Site *site, Expectations *all) {
    const char *missing, *formula = with_settings(formula_of(question), site, &missing);
    Strings values = {0};
    double number = NAN;
    if (missing || !patterns.count ||
        !find_groups(patterns, output, formula_groups(formula), &values) || !values.count)
        return;
    if (question_kind(question)->numeric &&
        (formula_evaluate(formula, values, &number) || !isfinite(number)))
        return;
    LIST_ADD(all, expecting(question, values.items[0], number, "5%"));
}

Expectations question_measured(const Section *question, const char *output, const Site *site) {
    Expectations all = {0};
    add_measured(question, section_values(question, "find"), output, site, &all);
    add_measured(question, section_values(question, "or_find"), output, site, &all);
    return all;
}

static Problem check_formula(const char *formula) {
    Strings groups;
    for (const char *rest = formula; pattern_find(setting_pattern, rest, &groups);) {
        if (!site_has_key(groups.items[1]))
            return text_format("site files have no %s", groups.items[0]);
        rest = strstr(rest, groups.items[0]) + 1;
    }
    Strings ones = {0};
    while (ones.count < formula_groups(formula))
        LIST_ADD(&ones, "1");
    const char *missing;
    double result;
    return formula_evaluate(with_settings(formula, NULL, &missing), ones, &result);
}

static Problem check_choices(const Section *question) {
    Strings letters = question_choices(question);
    for (size_t i = 0; i < letters.count; i++)
        if (!text_equal(letters.items[i], text_format("%c", (int)('a' + i))))
            return "each letter from a onwards must be an answer, or have its 'wrong' sentence";
    return letters.count < 2 ? "a choice needs at least two letters" : NULL;
}

static Problem check_meaning(const Section *question, Strings runs, bool is_withheld) {
    const AnswerKind *kind = question_kind(question);
    const char *stated = section_value(question, "kind"), *run = section_value(question, "run");
    Strings answers = section_values(question, "answer"), finds = section_values(question, "find");
    if (!kind)
        return "its kind is missing or unknown: give one such as choice, number or text";
    if (!run != !finds.count)
        return "'run' and 'find' go together";
    if (run && !strings_contain(runs, run))
        return text_format("no run is named '%s'", run);
    strings_add_all(&finds, section_values(question, "or_find").items);
    LIST_EACH (find, finds)
        if (!pattern_find("(^|[^\\])\\(", *find, NULL))
            return "each 'find' needs a ( ) group";
    bool needs_neither = is_withheld || text_equal(stated, "module");
    if (text_equal(stated, "prediction") ? !answers.count
                                         : !needs_neither && !run == !answers.count)
        return "it needs either 'answer' or 'run'";
    if (kind->numeric)
        LIST_EACH (answer, answers)
            TRY(check_formula(*answer));
    TRY(check_formula(formula_of(question)));
    return text_equal(stated, "choice") && !run ? check_choices(question) : NULL;
}

Problem question_validate(const Document *key, const Section *question, Strings runs,
                          bool is_withheld) {
    Strings known = {0};
    strings_add_all(&known, WORDS("kind", "answer", "run", "find", "or_find", "value", "unit",
                                  "tolerance", "nudge", "optional", "on_model", "points"));
    if (is_withheld)
        LIST_ADD(&known, "choices");
    LIST_EACH (entry, question->entries)
        if (text_starts(entry->key, wrong_prefix))
            LIST_ADD(&known, entry->key);
    TRY(section_check_keys(key, question, known.items));
    Problem problem = check_meaning(question, runs, is_withheld);
    return problem ? text_format("%s:%d: question %s: %s", key->path, question->line,
                                 question->name, problem)
                   : NULL;
}
