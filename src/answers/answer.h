/* Whether a typed answer means the expected one. docs/marking.md lists the forms that are read. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *text; /* for every kind but the numeric ones */
    double number;    /* memory in MiB */
    double tolerance; /* as an amount */
    const char *unit; /* that a `number` is in, or NULL */
    Strings choices;  /* a choice's letters */
} Expected;

typedef struct {
    bool right;
    const char *cause; /* why it could not be read as one answer; NULL if it could */
} Match;

typedef struct {
    const char *name;
    Match (*match)(const char *typed, const Expected *expected);
    bool numeric;
} AnswerKind;

/* The kind that a key names, or NULL. */
const AnswerKind *answer_kind(const char *name);

Match answer_match(const AnswerKind *kind, const char *typed, const Expected *expected);

/* Why the typed answer could not be right, whatever the right one is; or NULL. Of `form`, only the
 * unit and the choices count. */
const char *answer_unreadable(const AnswerKind *kind, const char *typed, Expected form);

/* Each kind's own comparison of a plain answer, for the table in answer.c. */
Match match_number(const char *typed, const Expected *expected);
Match match_memory(const char *typed, const Expected *expected);
Match match_ratio(const char *typed, const Expected *expected);
Match match_percent(const char *typed, const Expected *expected);
Match match_name(const char *typed, const Expected *expected);
Match match_module(const char *typed, const Expected *expected);
