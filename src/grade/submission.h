/* Who has handed in what: a folder of submissions, as a learning platform's download leaves it. */
#pragma once

#include "base/jail.h"

typedef struct {
    const char *student;
    Strings sources;    /* in pairs: a real path, and its name in the copy */
    const char *folder; /* our own copy, which holds only plain files */
    Problem problem;    /* why it cannot be read, or NULL */
} Submitted;

typedef LIST(Submitted) Submissions;

/* By the student's name. `path` can be one student's working copy or archive. `ours` are the real
 * paths of folders that hold no submission. */
Problem submissions_list(const char *path, Strings exercises, Strings ours, Submissions *all);

/* Makes the copies. Archives are unpacked in the jail. */
Problem submissions_copy(Submissions all, const Jail *jail, long cores);
