/* Sites and scripts, for the tests of lint and port. */
#pragma once

#include "../lib/examples.h"
#include "lint/lint.h"

/* NULL for "none". */
static inline const Site *site_named(const char *name) {
    const Site *site = NULL;
    if (!text_equal(name, "none"))
        EXPECT_FINE(site_find(name, &site));
    return site;
}

static inline Script parse(const char *text) {
    Script script;
    script_parse("job", text, strlen(text), &script);
    return script;
}
