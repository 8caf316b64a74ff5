/* Turning the marks of an attempt's steps into points. */
#pragma once

#include "grade/kernels.h"

typedef enum {
    PART_JUDGED,
    PART_UNJUDGED, /* for this student, so their total is not known */
    PART_LEFT_OUT, /* for every student, so it is in nobody's total */
} PartState;

typedef struct {
    const char *name; /* "question greetings" */
    PartState state;
    double points, out_of;
    const char *says; /* its first line is the verdict, or why there is none */
} Part;

typedef struct {
    const Attempt *attempt;
    LIST(Part) parts;
    double points, out_of;    /* the second is the same for every student */
    bool is_whole;            /* it was found, and no part is unjudged */
    const char *ran_on;       /* "CPU model", "GPU" or "" */
    const char *share;        /* of the baseline, as "0.93"; or "" */
    const char *right_kernel; /* the path of one that passed, or NULL */
    const char *same_as;      /* whose file that is too, or NULL */
} Score;

typedef LIST(Score) Scores;

/* Whether the step is a kernel that has points, and a file to be judged. */
bool score_needs_kernel(const Attempt *attempt, const Step *step);

/* `kernels` are the attempt's own. */
Score score_attempt(const Attempt *attempt, JudgedKernels kernels, const GradeRequest *request);
