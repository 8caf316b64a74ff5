// What the checks of the host's accesses need to know of include/warpshop_cpu/library.h.
#pragma once
#include "faults.h"

#include <warpshop_cpu/library.h>

namespace warpshop_cpu {

extern __thread LibraryWork library_work;

// In place of the host's own checks, while there is such work.
void check_library_access(Touch touch, Region &region);

} // namespace warpshop_cpu
