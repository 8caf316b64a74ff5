// The supervisor: it runs none of the student's code, and it alone gives the verdict.
#pragma once

namespace warpshop {

// Prints the verdict, and gives the exit status. A file that is named gets the outcome as data too:
// lines that start with `verdict`, `place`, `before`, `summary`, `after`, `share` or `wide_block`.
// The workers are this same program, unless another is named: grading keeps the supervisor out of
// the program that a student's file is linked into.
int supervise(const char *outcome_file, const char *worker_program);

} // namespace warpshop
