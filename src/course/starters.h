/* Laying the kit's files into a working copy. No file of the student's is ever lost. */
#pragma once

#include "course/exercise.h"
#include "course/ledger.h"

/* What `course add` copies. Each NAME in it stands for the kernel's name. */
#define EXERCISE_TEMPLATE "src/author/new-exercise"

typedef enum {
    LAY_MISSING, /* add what is not there */
    LAY_UPDATE,  /* also bring the kit's corrections, and carry the files over to a new site */
    LAY_AFRESH,  /* put every starter back */
} LayMode;

typedef struct {
    LayMode mode;
    const Site *site, *old_site; /* the second is for LAY_UPDATE */
    Ledger ledger;               /* it gains what is laid */
    long added, replaced, offered;
    Strings notes; /* from porting the scripts that the student has edited */
} Laying;

/* Refuses a checkout in whose exercises/ somebody has solved a starter. */
Problem starters_check_kit(void);

/* These lay a whole course, one exercise, and one of the kit's folders. They say what became of
 * each file that the student has edited. */
Problem starters_lay_course(const Workspace *workspace, const Course *course, Laying *laying);
Problem starters_lay_exercise(const Exercise *exercise, Laying *laying);
Problem starters_lay(const char *from, const char *to, Laying *laying);

/* Gives a file these contents. If it had others, they are kept first, and it says where. */
Problem starters_replace(const char *path, const char *text, size_t size);

/* Whether the file at `path` is still as the exercise's starter of that name was given. */
bool starters_untouched(const Exercise *exercise, const char *name, const char *path,
                        const Site *site);

/* The files, as "03-compile/README.md", of which an update would bring a new version. */
Strings starters_outdated(const Workspace *workspace);
