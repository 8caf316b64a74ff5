/* Runs a job script on this machine, for where there is no Slurm. */
#pragma once

#include "queue/submit.h"
#include "script/script.h"

/* Runs it to its end as sbatch would have it run: with Slurm's variables set, its output in the
 * file that it names and shown as it comes, and an array's tasks one after another. Its `module`
 * commands do nothing unless `with_modules`. After interrupt_catch, Ctrl-C ends it as CANCELLED. */
Problem direct_run(const Submission *submission, const Script *script, bool with_modules,
                   Jobs *jobs);
