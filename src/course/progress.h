/* Recording what a student does. */
#pragma once

#include "course/exercise.h"
#include "course/progress_file.h"

typedef enum { EVENT_CHECK, EVENT_RUN, EVENT_HINT, EVENT_SOLUTION, EVENT_RESET } EventKind;

typedef struct {
    EventKind kind;
    Standing standing; /* of a check */
    Strings causes;    /* of a check or run that went wrong: a few words or an id for each */
    bool is_ready;     /* of a check: the exercise is graded, and ready to hand in */
} Event;

/* Records an event, also for the class if the student is in one, and says so. It never stops the
 * student's work: trouble is a line on standard error. In the kit it does nothing.
 * Returns whether the event was recorded. */
bool progress_record(const Exercise *exercise, Event event);

/* The first exercise of the course that has not passed, on a GPU or on the model, and is not ready
 * to hand in, from just after `after` (or from the start, for NULL); or NULL. */
const char *progress_next(const Workspace *workspace, const Course *course, const char *after);

/* Makes the file, and the class record, so that a student shows before their first check. */
void progress_begin(const Workspace *workspace);
