/* One student's work on one exercise, found among the stray folders and names of a submission. */
#pragma once

#include "course/exercise.h"
#include "grade/submission.h"

typedef enum { ATTEMPT_FOUND, ATTEMPT_MISSING, ATTEMPT_UNREADABLE } AttemptState;

typedef struct {
    const char *name; /* of a file that is marked */
    Problem doubt;    /* why it is there but cannot be marked */
} Doubt;

typedef struct {
    const Submitted *submitted;
    const Exercise *exercise;
    AttemptState state;
    const char *folder; /* in our copy; the files that are marked have their proper names there */
    LIST(Doubt) doubts;
    Strings notes; /* why it was not found, or what was chosen */
} Attempt;

/* `site` can be NULL. */
Attempt attempt_find(const Submitted *submitted, const Exercise *exercise, const Site *site);

/* The name of the file that a step marks; NULL for a run. */
const char *attempt_file(const Step *step, const Site *site);

/* Why that file cannot be marked, or NULL. One that was not handed in has no doubt. */
Problem attempt_doubt(const Attempt *attempt, const char *name);
