/* The exercises of the course, and finding the one that a student means. */
#pragma once

#include "course/key.h"
#include "course/workspace.h"
#include "site/site.h"

typedef struct {
    const char *name;     /* "03-compile" */
    const char *number;   /* "03" */
    const char *folder;   /* where the student works on it */
    const char *starters; /* the kit's exercises/NAME */
    const char *solution; /* the kit's solutions/NAME */
    Workspace workspace;
    Key key;
} Exercise;

/* The name of every exercise in the kit, in order. */
Strings exercise_names(void);

/* The exercise with exactly that name, with its key read. Its folder need not exist. */
Problem exercise_open(Workspace workspace, const char *name, Exercise *exercise);

/* From what was typed: 3, 03, compile, 03-compile, a folder, or NULL for the current one. */
Problem exercise_find(const char *typed, Exercise *exercise);

/* The file name, in the exercise's folder, of a run's script. With NULL, the site's .sbatch. */
const char *exercise_script(const Exercise *exercise, const Run *run);

/* What the student types to submit one of its runs. */
const char *exercise_run_command(const Exercise *exercise, const Run *run);

/* Advice in the words of the site in use, but for the script, which keeps its name in a copy. */
const char *exercise_localise(const Exercise *exercise, const char *text, const Site *site);
