// What the pattern of wrong values suggests.
#pragma once

#include "trial.h"

namespace warpshop {

// The spec's advice, or else the checker's own, for values that fit no pattern.
const char *general_advice();

const char *suggest(const Result &result);

bool is_nearly_right(const Result &result);

// NULL unless that seems to be the fault.
const char *lost_precision(const Result &result);

} // namespace warpshop
