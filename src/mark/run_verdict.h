/* What a run's jobs amount to, once they have ended. */
#pragma once

#include "mark/preflight.h"

/* Judges each job's output as the plan's run, and prints the cause of the first that went wrong.
 * An array passes only if all its tasks do. */
Result run_verdict(const Plan *plan, Jobs jobs);
