// What the student's launches tell: why one was refused, and whether they do the work at all.
#pragma once

namespace warpshop {

// Before any sample, whose wide blocks count too.
void share_wide_blocks();

// The threads of all the student's own launches so far.
extern double threads_launched;

// Whether a call since this was last cleared has made more launches than any before it, or has
// launched a kernel, or used a dimension of its grid, for the first time.
extern bool launches_are_new;

// For nvcc to judge: see WIDE_BLOCK.
void tell_wide_blocks();

} // namespace warpshop
