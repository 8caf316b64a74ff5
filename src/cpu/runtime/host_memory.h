// Ordinary host memory, as far as copies reach it: its bounds, and results that nothing wrote.
#pragma once
#include "faults.h"

namespace warpshop_cpu {

// Ends the program if the bytes leave the heap block, or the variable, in which they start.
void check_host_bounds(const char *role, const void *address, size_t bytes, Place place);

// A copy has brought these bytes from a region in which nothing had written them.
void note_unwritten_result(const char *address, size_t bytes, Place copy);

// They all lie within these bounds.
extern Span unwritten_results;

// After a copy from a region. One that brings a quarter or an eighth of it, into a heap block of
// just its size, was probably given a count in place of a size in bytes.
void note_copy_to_host(const char *to, size_t bytes, size_t whole_source, Place copy);

// For a plain access within those bounds, and for a write to a file.
void check_result_read(const Touch &touch);
void check_results_saved(const Touch &touch);

} // namespace warpshop_cpu
