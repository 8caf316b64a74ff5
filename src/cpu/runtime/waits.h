// The model does queued work at once, where a GPU does it some time before the host next waits.
// So a host that uses the results without waiting is right here, and has to be told that it is not.
#pragma once
#include "faults.h"

namespace warpshop_cpu {

// A wait for any stream or event counts as a wait for them all.
void host_waits();
// An asynchronous copy or fill has been queued that reads or writes this memory.
void note_in_flight(const Touch &work);

// For the host's access to pinned or managed memory.
void check_waited(const Touch &touch, const Region &region);

} // namespace warpshop_cpu
