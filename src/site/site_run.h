/* Running a program with the software that a job would have. */
#pragma once

#include "base/process.h"
#include "site/site.h"

typedef enum { WITH_CUDA, WITH_PYTHON } Software;

/* Runs a process in a login shell that has loaded the site's modules. Where the site is NULL or
 * has no lines that set up that software, it is process_run. */
Problem site_run(const Site *site, Software software, Process process, Outcome *outcome);
