// The findings about memory, in words, and what happens to the launch after each.
#pragma once
#include "grid.h"

namespace warpshop_cpu {

// The access that is being checked.
struct Touch {
    const char *address;
    size_t bytes;
    Kind kind;
    Place place;
};

// Reports a finding of the running thread. With an error, which a GPU would raise too, only the
// launch ends, and the program goes on to meet that error; without, the program ends.
[[noreturn]] void fault(const Finding &finding, cudaError_t error = cudaSuccess);

Finding unwritten_read(const Touch &touch, const Region &region);

// Exits with 77 if the compiler did not mark the program's volatile accesses, since what looks like
// a race or an endless loop may then be a correct wait for a flag.
void refuse_unmarked_volatile();

// It returns only under a trace.
void report_race(const Touch &touch, const Region &region, Access earlier);
[[noreturn]] void report_outside(const Touch &touch, const Region &region);
[[noreturn]] void report_unknown_address(const Touch &touch);
[[noreturn]] void report_wrong_device(const Touch &touch, const Region &region);
[[noreturn]] void report_misaligned(const Touch &touch, const Region &region);
[[noreturn]] void report_constant_written(const Touch &touch, const Region &region);
[[noreturn]] void report_host_use(const Touch &touch, const Region &region);
// `work` says what stands at `place`.
[[noreturn]] void report_not_waited(const Touch &touch, const Region &region, Place place,
                                    const char *work);

// "thread 3 of block 0 in kernel k reads element 7 of the shared variable 'tile'"
std::string sentence(const Touch &touch, const Region &region);
// "the shared variable 'tile'", "a 4000-byte device allocation"
std::string describe(const Region &region);

} // namespace warpshop_cpu
