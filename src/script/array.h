/* The tasks of a job array. */
#pragma once

#include "script/script.h"

typedef LIST(long) Tasks;

/* The value that a long option takes: from sbatch's own options, else the script's, else NULL. */
const char *option_in_effect(Strings options, const Script *script, const char *option);

/* Reads Slurm's form: numbers and ranges FIRST-LAST:STEP between commas, then perhaps a %LIMIT. */
Problem array_tasks(const char *array, Tasks *tasks);
