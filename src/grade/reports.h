/* The scores as sheets, as feedback and as Gradescope's results. docs/grading.md has the forms. */
#pragma once

#include "grade/score.h"

/* "graded", "not graded", "missing" or "unreadable". */
const char *report_status(const Score *score);

/* Why it is not graded, and what else the instructor should know; or "". */
const char *report_note(const Score *score);

/* A row for each student and exercise. */
const char *report_csv(Scores all);

/* A row for each student, who has that many scores in `all`. */
const char *report_gradebook(Scores all, size_t exercises);

/* These take one student's scores, and name no other student. */
const char *report_feedback(Scores own);
const char *report_json(Scores own);
