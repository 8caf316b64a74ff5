/* Marking an exercise, step by step. */
#pragma once

#include "mark/marking.h"

/* Marks every step, prints the verdicts and records the result. */
Status mark_exercise(const Exercise *exercise, KernelPlace place);

/* The same with no GPU, for `warpshop watch`. It prints only the first thing to do, and the last
 * line. `run` gets the place in the key of the run to submit next, or else 0. */
Status mark_first_thing(const Exercise *exercise, KernelPlace place, size_t *run);

/* Marks one kernel file alone, and records nothing. */
Status mark_kernel_file(const Exercise *exercise, const char *file, KernelPlace place);
