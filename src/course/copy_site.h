/* A working copy's site: its own file, the one that it came from, and the one that its scripts were
 * last ported to. */
#pragma once

#include "course/settings.h"
#include "site/site.h"

/* For a new copy: the one named, else this cluster's, else the local machine. */
Problem copy_site_first(const char *option, const Site **site);

/* The site that the scripts were last ported to. */
Problem copy_site_ported(const Workspace *workspace, const Site **site);

/* The file that an update would read: the copy's own if that was edited, else its origin. */
const char *copy_site_next(const Workspace *workspace, const Settings *settings);

/* Whether the site is other than the one that the scripts were ported to. */
bool copy_site_differs(const Workspace *workspace, const Site *site);

/* The text for the copy's own file, which must state the site's name. */
Problem copy_site_text(const Site *site, const char **text);

/* Makes it the copy's site, with the scripts ported to it, and notes its origin. */
Problem copy_site_store(const Workspace *workspace, const Site *site, Settings *settings);
