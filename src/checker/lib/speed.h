// A right kernel's speed as a share of a library's. It fails nobody.
#pragma once

namespace warpshop {

// For a student: at the largest size that was quick enough, with the rung to try next.
void tell_speed();

// For `make bench`: the rows of one of the solution's files, named without its .cu, as CSV.
void print_rows(const char *file);

} // namespace warpshop
