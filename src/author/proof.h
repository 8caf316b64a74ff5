/* Proving that an exercise can be handed out. docs/courses.md lists what must hold. */
#pragma once

#include "base/report.h"
#include "course/exercise.h"

typedef struct {
    Exercise starter, solved; /* each laid out in a scratch folder, for the home site */
    const Site *site;
    Findings faults;   /* a message's further lines are what a tool said */
    Findings unproved; /* what cannot be tried here; "no-recording" is the id if that is why */
    Strings proved;
} Proof;

/* Lays the exercise out. What stands in the way of that is its first fault, and gives false. */
bool proof_begin(const Course *course, const char *name, Proof *proof);

/* The quick part, which compiles nothing: the pages, questions, recordings and scripts. */
void prove_texts(Proof *proof);

/* The starter, the solution and every other kernel, on the CPU model. */
void prove_code(Proof *proof);

/* That the figures in its two pages are what `warpshop show` draws. */
void prove_figures(Proof *proof);

/* The rest is shared by those. Paths in the scratch folders become the author's own. */
void proof_fault(Proof *proof, const char *path, long line, const char *id, const char *format, ...)
    PRINTF_LIKE(5);
void proof_skip(Proof *proof, const char *id, const char *format, ...) PRINTF_LIKE(3);

/* A Problem, at the "path:line: " that it starts with, else at `path`. */
void proof_problem(Proof *proof, const char *path, const char *id, Problem problem);

/* The author's file that the solved exercise has under that name. */
const char *proof_source(const Proof *proof, const char *name);

/* Whether a file of the solution's takes the place of one of the student's. */
bool is_solved_file(const char *path);
