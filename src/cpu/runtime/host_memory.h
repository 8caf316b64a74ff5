// Ordinary host memory, as far as copies reach it: its bounds, and results that nothing wrote.
#pragma once
#include "faults.h"

namespace warpshop_cpu {

// Ends the program if the bytes leave the heap block, or the variable, in which they start.
void check_host_bounds(const char *role, const void *address, size_t bytes, Place place);

// A copy has brought these bytes from a region in which nothing had written them.
void note_unwritten_result(const char *address, size_t bytes, Place copy);

// They all lie within these bounds.
struct Span {
    uintptr_t start, bytes;
};
extern Span unwritten_results;

void check_result_read(const Touch &touch);

} // namespace warpshop_cpu
