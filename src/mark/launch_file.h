/* `warpshop run FILE`: any job script, from lint to the cause of a failure. */
#pragma once

#include "base/status.h"
#include "site/site.h"

/* Submits it from the current folder, as sbatch would. `site` can be NULL. Nothing is recorded. */
Status launch_file(const char *path, Strings arguments, const Site *site, bool has_queue);
