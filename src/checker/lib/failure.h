// Saying why a call failed.
#pragma once

#include "trial.h"

namespace warpshop {

// What went wrong, with no hint.
void tell_fault(const Result &result);

[[noreturn]] void fail_for_no_kernel(const char *why);

// On the model, ends the worker with that finding if a read of unwritten shared memory did harm.
void blame_unwritten_read(const Result &result);

// Runs a trial, and ends the worker with the reason and a hint if the call failed.
Result insist(const Plan &plan);

} // namespace warpshop
