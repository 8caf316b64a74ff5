/* Mistakes in a job script. docs/lint.md lists them. */
#pragma once

#include "script/script.h"
#include "site/site.h"

/* The findings, root cause first, for a script that is submitted from `folder`. With no site, the
 * rules that need none. Call script_add_environment first if it is about to be submitted. */
Findings lint_script(const Script *script, const Site *site, const char *folder);

bool lint_has_error(Findings findings);

/* Replaces the script by one with all that has only one possible meaning mended, and returns what
 * that was. No file is changed. */
Findings lint_mend(Script *script);
