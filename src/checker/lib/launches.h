// What the student's launches tell: why one was refused, and whether they do the work at all.
#pragma once

namespace warpshop {

// The threads of all the student's own launches so far.
extern double threads_launched;

// For nvcc to judge: see WIDE_BLOCK.
void tell_wide_blocks();

} // namespace warpshop
