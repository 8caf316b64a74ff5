/* The preflight: will the course work on this cluster tomorrow? See docs/doctor.md. */
#pragma once

#include "site/site.h"

/* `patience` is the seconds for which its job may wait in the queue. `left_out` names the tools,
 * libraries and packages that it is not to try. */
Status doctor_examine(const Site *site, double patience, Strings left_out);
