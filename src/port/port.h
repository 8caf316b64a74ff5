/* Moves a job script from one site to another. */
#pragma once

#include "script/script.h"
#include "site/site.h"

typedef struct {
    const char *text; /* the whole new script */
    size_t size;
    Strings notes; /* what the owner should know: a limit that was applied, a value to fill in */
} Ported;

/* Of the script it reads only the path and the text.
 * Changes only what belongs to the site and differs between the two; all other bytes stay.
 * `from` is the site that it was written for, or an older file of the same site; if it is NULL,
 * it is worked out from the script. */
Problem port_script(const Script *script, const Site *from, const Site *to, Ported *ported);
