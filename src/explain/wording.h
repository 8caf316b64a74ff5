/* Puts names into the catalogue's sentences. */
#pragma once

#include "site/site.h"

/* {key} becomes the site's value and {name} becomes `name`; {key|words} gives the words where there
 * is none. A [[clause]] is left out unless all of its keys have values. Both can be NULL. */
char *wording_fill(const char *sentence, const Site *site, const char *name);
