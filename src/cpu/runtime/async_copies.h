// An asynchronous copy moves its data at once, but its destination counts as unwritten until the
// wait, which writes it again. So no other access pays for these checks.
#pragma once
#include "faults.h"

#include <warpshop_cpu/async_copies.h>

namespace warpshop_cpu {

// The cp.async instruction: 4, 8 or 16 bytes, of which the last `zeros` are not read.
void start_copy(void *shared, const void *global, size_t bytes, size_t zeros, Place place);

// For a read of unwritten memory: it is a finding if a copy is on its way there.
void check_not_in_flight(const Touch &touch, const Region &region);

} // namespace warpshop_cpu
