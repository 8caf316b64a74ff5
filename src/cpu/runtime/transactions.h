// What one warp's memory request costs a GPU, in the units that ncu reports.
#pragma once
#include "settings.h"

#include <cstdint>

namespace warpshop_cpu {

enum class Action { load, store, atomic };

struct Request {
    unsigned lanes; // a bit for each lane that takes part
    unsigned bytes; // for each lane
    uintptr_t addresses[WARP];
};

struct Cost {
    unsigned actual, least;
};

// Global memory moves in 32-byte sectors.
Cost sectors(const Request &request);

// How many lanes shared memory serves at a time. Only those can conflict.
unsigned lanes_together(const Request &request, bool loads);

// In one wavefront, each of shared memory's 32 banks serves one 4-byte word.
Cost wavefronts(const Request &request, bool loads);

} // namespace warpshop_cpu
