#include "answers/answer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "answers/plain.h"
#include "base/pattern.h"

enum { LONGEST_ANSWER = 300, FIRST_SM_NUMBER = 30 };

static const char hedge[] = "\\<(or|not|either|maybe|perhaps|between|unless)\\>";

/* Whether the words after a choice's letter offer another. "A" is also a word, and "e.g." none. */
static bool offers_another(const char *words) {
    return pattern_find(
        "^(or|and|maybe|perhaps)\\>|(^|[ (,/])([a-e]([).,/?]|$)|[b-e] |a (is|too|also|as well)\\>)",
        text_replace(words, "e.g.", ""), NULL);
}

static Match match_choice(const char *typed, const Expected *expected) {
    Strings groups;
    if (!pattern_find("^(option |choice |answer:? )?[([]?([a-z])([]).:] ?| - |,? because |$)(.*)$",
                      typed, &groups) ||
        offers_another(groups.items[4]))
        return (Match){.cause = "give the letter of one choice, by itself"};
    if (!strings_contain(expected->choices, groups.items[2]))
        return (Match){.cause =
                           text_format("the choices are %s", text_join(expected->choices, ", "))};
    return (Match){.right = text_equal(groups.items[2], answer_plain(expected->text))};
}

static const char *squeezed(const char *text) {
    /* An editor turns -- into one long dash, and a variable may be written as ${NAME}. */
    return text_join(text_split(text_replace(text, "--", "-"), " `\"${}"), "");
}

static Match match_text(const char *typed, const Expected *expected) {
    const char *wanted = squeezed(answer_plain(expected->text));
    Strings groups;
    const char *bare = pattern_find("^(the|an?) (.+)$", typed, &groups) ? groups.items[2] : typed;
    bare = text_replace(text_replace(bare, "environment variable", ""), "variable", "");
    return (Match){.right =
                       text_equal(squeezed(typed), wanted) || text_equal(squeezed(bare), wanted)};
}

static const char *version_in(const char *text) {
    Strings groups;
    if (!pattern_find("^((cuda|driver|toolkit|version|release|v)[ :/-]*)*([0-9]+([.,][0-9]+)*)$",
                      text, &groups))
        return NULL;
    char *version = text_replace(groups.items[3], ",", ".");
    while (text_ends(version, ".0"))
        version[strlen(version) - 2] = '\0';
    return version;
}

static Match match_version(const char *typed, const Expected *expected) {
    if (text_equal(typed, answer_plain(expected->text)))
        return (Match){.right = true};
    if (!version_in(typed))
        return (Match){.cause = "give one version, as digits with dots between"};
    return (Match){.right =
                       text_equal(version_in(typed), version_in(answer_plain(expected->text)))};
}

/* As in sm_NN, or -1. */
static long capability_in(const char *text) {
    Strings groups;
    if (!pattern_find("^((compute capability|capability|cc)[ :]*)?((sm|compute)[ _-]?)?"
                      "([0-9]{1,3})([.,]([0-9]))?[af]?$",
                      text, &groups))
        return -1;
    long number = strtol(groups.items[5], NULL, 10);
    bool is_major = *groups.items[6] || (!*groups.items[3] && number < FIRST_SM_NUMBER);
    return is_major ? number * 10 + strtol(groups.items[7], NULL, 10) : number;
}

static Match match_capability(const char *typed, const Expected *expected) {
    if (capability_in(typed) < 0)
        return (Match){.cause = "give one compute capability, as MAJOR.MINOR or sm_NN"};
    return (Match){.right = capability_in(typed) == capability_in(answer_plain(expected->text))};
}

static const AnswerKind kinds[] = {
    {"choice", match_choice, false},         {"text", match_text, false},
    {"prediction", match_text, false},       {"name", match_name, false},
    {"module", match_module, false},         {"version", match_version, false},
    {"capability", match_capability, false}, {"number", match_number, true},
    {"memory", match_memory, true},          {"ratio", match_ratio, true},
    {"percent", match_percent, true},
};

const AnswerKind *answer_kind(const char *name) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_equal(kinds[i].name, name))
            return &kinds[i];
    return NULL;
}

/* "96 GB (97887 MiB)": a remark in brackets is passed over, unless it is a second answer. */
static Match match_with_remark(const AnswerKind *kind, const char *answer, const char *remark,
                               const Expected *expected) {
    Match match = kind->match(answer, expected);
    bool is_answer = kind->match == match_choice ? strlen(remark) == 1 || offers_another(remark)
                                                 : strpbrk(remark, "0123456789") != NULL;
    if (kind->match == match_name && text_starts(remark, "sm_"))
        is_answer = false;
    if (kind->match == match_text || (is_answer && !kind->match(remark, expected).right))
        return (Match){.cause = "give one answer; a remark can follow a #"};
    return match;
}

Match answer_match(const AnswerKind *kind, const char *typed, const Expected *expected) {
    if (strlen(typed) > LONGEST_ANSWER)
        return (Match){.cause = text_format("an answer has at most %d characters", LONGEST_ANSWER)};
    const char *plain = answer_plain(typed);
    Match match = kind->match(plain, expected);
    if (match.right && !kind->numeric)
        return match;
    if (!text_equal(plain, text_printable(plain)))
        return (Match){.cause = "retype what is shown as \\xNN, or save the file as UTF-8"};
    if (pattern_find(hedge, plain, NULL) && kind->match != match_text)
        return (Match){.cause = "give one answer, and no alternatives"};
    Strings groups;
    if (pattern_find("^(.+) \\((.+)\\)$", plain, &groups)) {
        /* "4.3 (TB/s)" is no remark. */
        if (kind->numeric && !strpbrk(groups.items[2], "0123456789"))
            return kind->match(text_format("%s %s", groups.items[1], groups.items[2]), expected);
        return match_with_remark(kind, groups.items[1], groups.items[2], expected);
    }
    return match;
}

const char *answer_unreadable(const AnswerKind *kind, const char *typed, Expected form) {
    Expected any = {.text = "", .tolerance = INFINITY, .unit = form.unit, .choices = form.choices};
    const char *cause = answer_match(kind, typed, &any).cause;
    /* Some wordings pass only if they are right, as "b) it does not wait" and "9.0 (sm_90)" do. */
    Strings candidates = kind->match == match_choice ? form.choices : (Strings){0};
    const char *before_remark = pattern_group("^(.+) \\(.+\\)$", answer_plain(typed));
    if (kind->match == match_text)
        LIST_ADD(&candidates, typed);
    else if (kind->match != match_choice && before_remark)
        LIST_ADD(&candidates, before_remark);
    LIST_EACH (candidate, candidates) {
        any.text = *candidate;
        if (answer_match(kind, typed, &any).right)
            return NULL;
    }
    return cause;
}
