/* The exercises of the course, and finding the one that a student means. */
#pragma once

#include "course/course.h"
#include "course/key.h"
#include "site/site.h"

typedef struct {
    const char *name;     /* "03-compile" */
    const char *number;   /* what to type for it: "03" */
    const char *folder;   /* where the student works on it */
    const char *starters; /* exercises/NAME, in the course or the kit */
    const char *solution; /* solutions/NAME beside that, which holds its key */
    Workspace workspace;
    Course course;
    Key key;
} Exercise;

/* The exercise with exactly that name, with its key read. Its folder need not exist.
 * Outside a working copy the key is as it is on disk. In one, it is as students have it. */
Problem exercise_open(Workspace workspace, const Course *course, const char *name,
                      Exercise *exercise);

/* From what was typed: 3, 03, compile, 03-compile, a folder, or NULL for the current one. */
Problem exercise_find(const char *typed, Exercise *exercise);

/* A file of the exercise's, as the student would name it from where they are. */
const char *exercise_path(const Exercise *exercise, const char *name);

/* The file name, in the exercise's folder, of a run's script. With NULL, the site's .sbatch. */
const char *exercise_script(const Exercise *exercise, const Run *run);

/* What the student types to submit one of its runs. */
const char *exercise_run_command(const Exercise *exercise, const Run *run);

/* Advice in the words of the site in use, but for the script, which keeps its name in a copy. */
const char *exercise_localise(const Exercise *exercise, const char *text, const Site *site);
