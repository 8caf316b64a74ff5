/* Decides, from what a scan saw, which cause came first and which merely followed. */
#pragma once

#include "explain/scan.h"

/* `background` can be NULL. */
Findings verdict_findings(Scan *scan, const Background *background);

/* The cause as it applies to this job, with no place yet. `name` is what {name} stands for. */
Finding verdict_describe(Scan *scan, const Background *background, const Cause *cause,
                         const char *name);
