/* What `init` chose for a working copy, and the format line that every stored file starts with. */
#pragma once

#include "base/keyvalue.h"
#include "course/workspace.h"

enum { STORED_FORMAT = 1 };

typedef struct {
    const char *id;           /* random: tells this copy's class record from the student's others */
    const char *site_origin;  /* the site file that --update reads again, or NULL */
    const char *class_folder; /* or NULL */
    const char *home;         /* where the copy was when it last wrote its class record, or NULL */
} Settings;

/* All NULL where there is no such file yet. */
Problem settings_read(const Workspace *workspace, Settings *settings);

/* Gives it an id if it has none. */
Problem settings_write(const Workspace *workspace, Settings *settings);

/* Refuses a stored file that states no format, or a newer one. */
Problem stored_format_check(const Document *document);
