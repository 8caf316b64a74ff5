/* An answers.txt as text: its questions' wording, and changes that leave its comments and line ends
 * as they are. */
#pragma once

#include "base/text.h"

/* The pattern of a line that offers a choice. Its groups are the letter and the option. */
#define SHEET_CHOICE "^#[ \t]+\\(?([a-z])\\) +(.*)"

typedef struct {
    const char *name, *line;
    Strings wording;      /* the lines directly above its own, each with its # */
    bool follows_another; /* the line above is another question's, whose wording is for both */
} SheetQuestion;

typedef LIST(SheetQuestion) SheetQuestions;

SheetQuestions sheet_questions(const char *text);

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
