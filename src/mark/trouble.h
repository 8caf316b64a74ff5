/* Telling the machine's failures from the student's. */
#pragma once

/* The line in which a compiler, a script or Slurm says that the machine failed it; or NULL. */
const char *trouble_in(const char *output);
