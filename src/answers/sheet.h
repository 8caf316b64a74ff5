/* A student's answers.txt. */
#pragma once

#include "base/keyvalue.h"
#include "base/report.h"

typedef struct {
    const char *path;
    Section answers;                  /* one entry for each question that has been answered */
    Strings asked;                    /* the questions that it has a line for */
    Findings findings;                /* names that are no question's, or that have two answers */
    Strings misspelt, answered_twice; /* the questions that those findings are about */
} Sheet;

Problem sheet_read(const char *path, Strings questions, Sheet *sheet);

/* The question's entry if it has been answered, else NULL. */
const Entry *sheet_answer(const Sheet *sheet, const char *question);

/* Which of the names a line's own stands for, or NULL: "GPU model" is gpu_model. */
const char *sheet_question_meant(const char *typed, Strings names);
