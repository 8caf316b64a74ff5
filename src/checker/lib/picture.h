// The one call that `warpshop show` draws.
#pragma once

#include "../core.h"

namespace warpshop {

// After a failure at that size: tells the supervisor, if `warpshop show` can draw it.
void offer_picture(Size size);

// Adds the running trial's size and arrays to the trace, as its call begins.
void describe_to_trace();

// Writes its trace to that file. With no sizes among the words, it looks for a small size at which
// the function goes wrong. Sizes that it cannot use end the program with status 2.
void trace_one_call(const char *file, int count, char **words);

} // namespace warpshop
