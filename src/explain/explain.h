/* Why a job failed, from its output and its state, or why it waits.
 *
 * Findings come root cause first, as an error; what followed from it comes as notes. There are none
 * for a healthy log, and a failure that the catalogue lacks has the id "unknown". `site` puts a
 * cluster's own names in the fixes, and can be NULL. `script` is the job's own, which keeps the
 * fixes from advising what it does already. Where it is NULL, the one that Slurm names is read. */
#pragma once

#include "base/report.h"
#include "queue/queue.h"
#include "script/script.h"
#include "site/site.h"

/* Streams a log of any size; "-" is standard input. */
Problem explain_file(const char *path, const Script *script, const Site *site, Findings *findings);

/* The output of a job that has started, and then what its state and exit status add. */
Problem explain_job(const Job *job, const Script *script, const Site *site, Findings *findings);

/* Text in memory, such as what sbatch or make printed; `name` stands for the file in findings. */
Problem explain_text(const char *name, const char *text, const Script *script, const Site *site,
                     Findings *findings);

/* Why a pending job waits, and whether it will start. The severity is an error if it never will
 * as it stands, a warning if someone must act first, and a note if it starts by itself. */
Problem explain_wait(const Job *job, const Site *site, Finding *finding);

/* For Follow.on_wait: prints why the job waits, and is false if it never will start. */
bool explain_on_wait(const Job *job, const void *site);

/* The root cause's id, or NULL if nothing went wrong. */
const char *explain_root_cause(Findings findings);
