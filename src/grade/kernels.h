/* Every submitted kernel of a class: on the CPU model, and then on a GPU if that is asked for. */
#pragma once

#include "grade/attempt.h"
#include "grade/grade.h"
#include "mark/kernel_run.h"

typedef struct {
    const Attempt *attempt;
    const Step *step;
    KernelRun run; /* SKIPPED if it could not be judged */
} JudgedKernel;

typedef LIST(JudgedKernel) JudgedKernels;

/* Sets each one's run. `work` keeps what has been done. A Problem means that none can be judged. */
Problem kernels_judge(JudgedKernels kernels, const GradeRequest *request, const Jail *jail,
                      const char *work);
