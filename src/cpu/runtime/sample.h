// A sample of work that is too large to run. Of the first large launch only the first two blocks
// and the last run, on memory that is mapped and filled as they touch it. Blocks may run in any
// order, so a fault among them is a real one. The launch has then been cut, and its results are not
// to be trusted: later launches are only held to CUDA's limits, and the sample ends if the host
// looks.
#pragma once
#include <cuda_runtime.h>

namespace warpshop_cpu {

extern Steering steering;
inline bool launch_was_cut;

constexpr unsigned SAMPLED_BLOCKS = 3;
constexpr double LARGEST_UNCUT_LAUNCH = 8192; // threads
constexpr size_t LARGEST_SAMPLED_FILL = 4 << 20;

inline bool is_sampling() {
    return steering.sample_ends;
}

inline void end_sample_if(bool cannot_go_on) {
    if (cannot_go_on && is_sampling())
        steering.sample_ends();
}

} // namespace warpshop_cpu
