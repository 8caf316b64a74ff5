/* Making a working copy, bringing one up to date, and starting an exercise again. */
#pragma once

#include "course/exercise.h"

typedef struct {
    const char *folder;
    const char *site;         /* a name or a file; NULL for the copy's own, or this cluster's */
    const char *course;       /* a folder; NULL for the copy's own, or the one that the kit gives */
    const char *class_folder; /* NULL to leave it as it is; "none" to leave the class */
    bool update;
    bool quiet; /* for a scratch copy, which is nobody's to go to, and may be of any course */
} CopyRequest;

/* Says what it did. Run again, it adds what is missing. */
Problem copy_make(CopyRequest request);

/* Puts the exercise's starters back, and says where the student's versions are kept. */
Problem copy_reset(const Exercise *exercise);

/* Says so if an update would bring those files, or a changed site. */
void copy_mention_update(const Workspace *workspace, Strings outdated);
