// The memory of one trial, which is all given back at its end. trial::host_memory is here too.
#pragma once

#include "../core.h"

namespace warpshop {

// Ends a trial that does not fit.
struct NoRoom {};

// The student is left as much device memory as the trial takes, unless it is only mapped lazily.
void begin_taking(bool lazily);
void *device_memory(double bytes);
void *spare_device_memory(size_t bytes); // from the student's half; NULL if there is no room
void give_all_back(bool device_is_usable);

} // namespace warpshop
