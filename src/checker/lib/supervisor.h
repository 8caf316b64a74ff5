// The supervisor: it runs none of the student's code, and it alone gives the verdict.
#pragma once

namespace warpshop {

// Prints the verdict, and gives the exit status. A file that is named gets the outcome as data too:
// lines that start with `verdict`, `place`, `before`, `summary`, `after` or `wide_block`.
int supervise(const char *outcome_file);

} // namespace warpshop
