/* Judging kernel files with the instructor's spec, and keeping the outcomes.
 *
 * A judge is the checker, built with the exercise's starter. Its supervisor runs a submission's
 * program as the worker, and so holds none of the student's code. An outcome is kept under a digest
 * of the submitted files and of all that judged them. */
#pragma once

#include "grade/attempt.h"
#include "mark/kernel_run.h"

/* In the folder of a kernel that waits for a GPU: a link to its judge's program. */
#define JUDGE_LINK "judge"

typedef struct {
    const Exercise *exercise;
    const Step *step;
    const Site *site;
    const char *work;      /* the folder that holds judges/, outcomes/ and queue/ */
    const Jail *jail;      /* for its own compiler */
    const Jail *nvcc_jail; /* for asking nvcc about what the model has run */
    bool for_gpu;

    Strings compiler;
    const char *digest, *folder;
} Judge;

/* Sets the last three. */
Problem judge_describe(Judge *judge);

/* Builds it, unless an earlier run has. */
Problem judge_build(const Judge *judge);

/* Makes `link` lead to the attempt's outcome. On the model that is then there. For a GPU it may
 * still be to come, from a program that is left in queue/. */
Problem judge_attempt(const Judge *judge, const Attempt *attempt, const char *link);

/* False if there is none. */
bool judge_read_outcome(const char *path, KernelRun *run);
Problem judge_keep_outcome(const char *work, const char *digest, const KernelRun *run);
