/* Marking an exercise, step by step. */
#pragma once

#include "mark/marking.h"

/* Marks every step, prints the verdicts and records the result. */
Status mark_exercise(const Exercise *exercise, KernelPlace place);

/* Marks one kernel file alone, and records nothing. */
Status mark_kernel_file(const Exercise *exercise, const char *file, KernelPlace place);
