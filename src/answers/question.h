/* A key's [question]: whether it can be marked, and what it expects. */
#pragma once

#include "answers/answer.h"
#include "site/site.h"

/* Refuses a section that could not be marked. `runs` names the key's runs. In a withheld key a
 * question needs no answer, and `choices` lists its letters. */
Problem question_validate(const Document *key, const Section *question, Strings runs,
                          bool is_withheld);

/* A prediction whose answers are letters is read as a choice. */
const AnswerKind *question_kind(const Section *question);

/* What one of its `answer`s, or the X of a `wrong X`, stands for. */
Expected question_fixed(const Section *question, const char *answer, const Site *site);

/* The right answers for the student who has that output; none if it does not hold one. */
typedef LIST(Expected) Expectations;
Expectations question_measured(const Section *question, const char *output, const Site *site);

/* The first {site_key} in its value that the site leaves blank, or NULL. */
const char *question_missing_setting(const Section *question, const Site *site);

/* All of a choice's letters, right and wrong, in order. */
Strings question_choices(const Section *question);

/* The X of each `wrong X`. */
Strings question_wrong_answers(const Section *question);
