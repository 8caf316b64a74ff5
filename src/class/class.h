/* A class folder: one record for each working copy, which its owner alone can replace. */
#pragma once

#include "course/progress.h"

typedef struct {
    const char *name; /* the record's Unix owner, and its copy's folder if they have several */
    const char *copy;
    unsigned owner;
    Progress progress;
} Student;

typedef struct {
    LIST(Student) students; /* by name */
    Strings exercises;
    Strings warnings; /* about the folder, and the first few files that were passed over */
    long now;
} Class;

typedef struct {
    const Student *student;
    const Record *record;
} Stuck;

typedef struct {
    const char *exercise, *cause;
    long students;
} Cause;

typedef LIST(Stuck) StuckList;
typedef LIST(Cause) Causes;

/* Reads only plain files of a bounded size, and follows no link. */
Problem class_read(const char *folder, const Course *course, Class *class);

/* Who is failing what, the longest first; and what they fail on, the commonest first. */
StuckList class_stuck(const Class *class);
Causes class_causes(const Class *class);
