/* Under Tcl Modules, `module purge` fails if a sticky module is loaded, though it has unloaded all
 * the rest. A script that stops at errors must therefore say `module purge || true`. */
#pragma once

#include "script/script.h"

/* Adds the `|| true` to each purge whose failure the script has no plan for. */
void purges_forgive(Script *script);

/* Takes it off again, so that a purge is one command. Returns whether there was any. */
bool purges_unforgive(Script *script);

/* Whether it has `set -e`, in any spelling, or -e on its #! line. */
bool script_stops_at_errors(const Script *script);
