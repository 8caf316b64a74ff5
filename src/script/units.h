/* Times and sizes, as Slurm reads and writes them. */
#pragma once

#include <stdbool.h>

/* M, M:S, H:M:S, D-H, D-H:M or D-H:M:S. UNLIMITED, INFINITE and -1 give LONG_MAX. */
bool units_seconds(const char *text, long *seconds);

/* As HH:MM:SS, with days in front where there are any. */
const char *units_time(long seconds);

/* A whole number with an optional K, M, G or T; a bare one is in megabytes. */
bool units_megabytes(const char *text, long *megabytes);
