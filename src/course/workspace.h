/* Where a student works: a working copy that `warpshop init` made, or a course's own exercises/. */
#pragma once

#include "base/lock.h"
#include "base/text.h"

#define COURSE_FILE "course.txt"

typedef struct {
    const char *root;      /* the folder that holds the exercises' folders */
    bool is_copy;          /* false in the kit, where nothing is recorded */
    const char *site_file; /* a working copy's own site file; NULL in the kit */
    const char *course;    /* in an author's course, its folder; else NULL */
} Workspace;

/* The working copy that holds `folder`, else the one whose launcher started us, else the
 * course that holds it, else the kit. */
Workspace workspace_find(const char *folder);

/* The course whose folder holds `start`, or NULL. */
const char *workspace_course_above(const char *start);

/* The root of the working copy that holds `start`, or NULL. */
const char *workspace_copy_above(const char *start);

/* Whether the folder is a working copy's root, even of one that is still being made. */
bool workspace_is_begun(const char *folder);

/* The working copy at `root`, whether or not it has been made yet. */
Workspace workspace_copy_at(const char *root);

/* A file in a working copy's .warpshop folder. */
const char *workspace_file(const Workspace *workspace, const char *name);

/* Held while a working copy's starters, settings or progress change. */
Problem workspace_lock(const Workspace *workspace, Lock *lock);

/* What to call us in a message: "warpshop", or the launcher as the student typed it. */
const char *workspace_command(void);
