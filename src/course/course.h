/* A course: a folder whose course.txt chooses and orders exercises. See docs/courses.md. */
#pragma once

#include "course/workspace.h"

/* Where in the kit `make install` puts a course. */
#define INSTALLED_COURSE "installed-course"

typedef struct {
    const char *root; /* its real path */
    const char *title;
    Strings exercises; /* their whole names, in teaching order */
    Strings graded;    /* those of them whose answers and hints students are not given */
} Course;

/* A Problem starts "path:line: ". The second also takes a course that has no exercise yet. */
Problem course_read(const char *folder, Course *course);
Problem course_read_draft(const char *folder, Course *course);

/* The course that was installed with the kit, else the kit's own. */
const char *course_default(void);

/* Whether `make install` put it where it is, and so has settled what students can read of it. */
bool course_is_installed(const Course *course);

/* The folder of the course that a workspace follows, and that course. */
Problem course_folder(const Workspace *workspace, const char **folder);
Problem course_of(const Workspace *workspace, Course *course);

/* The exercises that have a folder under `root`, listed or not, in order of number. */
Strings course_exercises_in(const char *root);

/* The folder that holds that exercise's two folders: the course's if it has it, else the kit's. */
const char *course_home(const Course *course, const char *name);

/* Those of the names that a word can mean: 3, 03, compile and 03-compile all mean the last. */
Strings course_meant(const char *word, Strings names);

/* The name, or the part after its number, of which the word may be a misspelling; or NULL. */
const char *course_nearest(const char *word, Strings names);

/* "03" and "compile", of "03-compile". */
const char *name_number(const char *name);
const char *name_topic(const char *name);
