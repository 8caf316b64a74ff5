// Whether garbage that a kernel has read changes what it writes. Copies of the process run the rest
// of the launch with other garbage, and are compared with this one as each block ends.
#pragma once
#include "faults.h"

namespace warpshop_cpu {

// A twin says nothing, and never returns to the host's code.
inline bool is_twin;

// It returns in each twin too. Gives false if the machine would not start them.
bool start_twins();
bool has_twins();
void stop_twins();

// In a twin, before a read of unwritten memory.
void put_other_garbage(const Touch &touch);

// Before a write to memory that outlasts its block, and after a kernel's printf.
void compare_write(const Touch &touch);
void compare_text(const char *text, size_t length);

enum class Difference { none, in_values, in_what_is_done };
Difference difference_from_twins();

} // namespace warpshop_cpu
