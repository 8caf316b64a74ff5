/* The course's texts are written in one site's words, or with blanks such as {partition}. This puts
 * another site's words in their place. */
#pragma once

#include "course/key.h"
#include "site/site.h"

/* The site that lessons and scripts are written for, and so the name of each exercise's script. */
#define HOME_SITE "brighton"
#define HOME_SCRIPT HOME_SITE ".sbatch"

/* A lesson, hint or nudge, with that site's script, options and modules. */
const char *localise_text(const char *text, const Site *site);

/* With the home site's words in the blanks. */
const char *home_text(const char *text);

/* A run's options, as arguments for that site's sbatch. */
Strings localise_options(const Run *run, const Site *site);

/* False for a run that gives up its GPU, where the site has no job without one. */
bool site_allows_run(const Site *site, const Run *run);
