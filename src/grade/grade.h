/* `warpshop grade`: marking a class's submissions afresh. See docs/grading.md. */
#pragma once

#include "course/exercise.h"

typedef struct {
    const char *folder; /* of submissions */
    Strings exercises;  /* as they were typed */
    Course course;
    const Site *site;       /* or NULL */
    const char *out;        /* the folder for the results */
    const char *csv, *json; /* or NULL */
    Strings allowed;        /* folders that the compilers need */
    bool on_gpu, without_isolation;
    long cores, gpus;
} GradeRequest;

Status grade_class(const GradeRequest *request);
