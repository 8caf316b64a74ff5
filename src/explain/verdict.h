/* Decides, from what a scan saw, which cause came first and which merely followed. */
#pragma once

#include "explain/scan.h"
#include "site/site.h"

Findings verdict_findings(const Scan *scan, const Site *site);

/* The cause in this site's words, with no place yet. `name` is what {name} stands for. */
Finding verdict_describe(const Cause *cause, const Site *site, const char *name);
