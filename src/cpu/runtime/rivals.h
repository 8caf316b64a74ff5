// Races between pieces of queued work, and between them and the host. A kernel's accesses are in
// its regions' cells. Any other operation leaves a claim on a range of bytes.
#pragma once
#include "faults.h"
#include "timeline.h"

namespace warpshop_cpu {

// For a copy, a fill, or an allocation or a free in a stream.
void claim(Region &region, const void *address, size_t bytes, bool writes,
           const Operation &operation);

// For the running kernel's access to a region that has claims.
void check_claims(const Touch &touch, Region &region);

// For the running kernel's access, which conflicts with that of another launch.
[[noreturn]] void report_rival_kernel(const Touch &touch, const Region &region, Access earlier);

// For the host's access to pinned or managed memory.
void check_waited(const Touch &touch, Region &region);

} // namespace warpshop_cpu
