// Keeping an eye on a long run: its time, the machine's memory, and a line of progress.
#pragma once
#include <cstddef>
#include <cstdint>

namespace warpshop_cpu {

// Exits with 77 if the program, once it has touched that many more bytes, would be past the limit.
void check_memory(size_t more_bytes);

// As each block starts. False if the launch would take too long to run whole.
bool can_go_on(uint64_t started, uint64_t blocks);

// Before anything else is printed.
void clear_progress();

} // namespace warpshop_cpu
