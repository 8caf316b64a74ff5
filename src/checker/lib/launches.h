// What the student's launches tell: why one was refused, and whether they do the work at all.
#pragma once

namespace warpshop {

// Before any sample, whose wide blocks count too.
void share_wide_blocks();

// The threads of all the student's own launches so far.
extern double threads_launched;

// Those launches, and the student's copies within device memory.
extern long pieces_of_own_work;

// Whether a call since this was last cleared has made more launches than any before it, or has
// launched a kernel, or used a dimension of its grid, for the first time.
extern bool launches_are_new;

// Ends the worker, if a launch of the call under way was refused.
void fail_if_refused();

// For nvcc to judge: see WIDE_BLOCK.
void tell_wide_blocks();

} // namespace warpshop
