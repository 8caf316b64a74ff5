/* Rewriting an answers.txt as text, so that its comments and line ends stay as they are. */
#pragma once

#include "base/text.h"

/* With nothing after any question's =. */
const char *sheet_blanked(const char *text);

typedef struct {
    const char *text;
    Strings added, withdrawn; /* the questions' names */
    bool reworded;            /* the new sheet puts a question that stays in other words */
} SheetUpdate;

/* The student's text, with the new sheet's further questions at its end. A line for a question that
 * the new sheet lacks becomes a comment. */
SheetUpdate sheet_updated(const char *text, const char *fresh);
