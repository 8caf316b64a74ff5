/* Starting a course, and an exercise in one, from the files in src/author. Each says what it made,
 * and overwrites nothing. */
#pragma once

#include "base/status.h"

Problem scaffold_course(const char *folder);

/* `typed` is "spmv" or "30-spmv". The exercise goes to the end of the course's list. */
Problem scaffold_exercise(const char *folder, const char *typed);
