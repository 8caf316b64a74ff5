/* `warpshop run`: one of an exercise's jobs, from its script to its verdict. */
#pragma once

#include "mark/preflight.h"

/* Checks, builds, submits and follows the run, after any that it waits for; prints the verdicts,
 * and records them. `site` can be NULL. A job that is queued already is followed instead. */
Status launch_run(const Exercise *exercise, const Run *run, const Site *site, bool has_queue);
