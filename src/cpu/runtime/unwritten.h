// Memory that nothing has written: a flag for each byte, and poison in the byte itself.
#pragma once
#include "suspicions.h"

namespace warpshop_cpu {

// For a read whose first byte has no flag.
void check_unwritten(const Touch &touch, Region &region);

// After a copy, passes on which of its bytes had been written. Either region may be null.
void copy_flags(char *to, Region *destination, const char *from, Region *source, size_t bytes,
                Place place);

} // namespace warpshop_cpu
