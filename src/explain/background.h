/* What is known of a job apart from its log, as plain lines for the catalogue to match.
 * docs/explain.md lists their forms. */
#pragma once

#include "queue/job.h"
#include "script/script.h"
#include "site/site.h"

typedef struct {
    const char *text;
    long line; /* in the script, or 0 */
} Fact;

typedef struct {
    const Site *site;   /* or NULL */
    const char *script; /* its name, or NULL */
    LIST(Fact) facts;
} Background;

/* Any of them can be NULL. */
Background background_of(const Job *job, const Script *script, const Site *site);

/* Whether the script has these words, in a line that takes effect. */
bool background_has(const Background *background, const char *words);

/* The script that Slurm names for the job. Failing that, the only one near the log whose --output
 * or --error could have given the log its name. Else NULL, as either argument can be. */
const Script *background_find_script(const Job *job, const char *log);
