/* Puts names into the catalogue's sentences. */
#pragma once

#include "explain/background.h"

/* What fills a sentence's blanks. Any part can be left zero. */
typedef struct {
    Background background;
    const char *name; /* from the log */
    const char *had;  /* from the script */
    long line;        /* where the script has that */
} Filling;

/* {key} becomes the site's value, or the filling's for {name}, {had}, {line} and {script};
 * {key|words} gives the words where there is none. A [[clause]] is left out unless all of its keys
 * have values, and also if the script already has words that it puts in `backquotes`. */
char *wording_fill(const char *sentence, const Filling *filling);

bool wording_has_key(const char *key);
