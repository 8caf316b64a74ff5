/* What a student has done, kept in their working copy. docs/marking.md has the file's format. */
#pragma once

#include "course/exercise.h"

typedef enum {
    STANDING_NEW,
    STANDING_STARTED, /* nothing is wrong, but there is more to do */
    STANDING_FAILING,
    STANDING_ON_MODEL, /* all that the CPU model can do has passed */
    STANDING_PASSED,
} Standing;

typedef struct {
    const char *exercise;
    Standing standing;
    long checks, runs, hints, solutions; /* how often each was asked for */
    long updated, failing_since;         /* seconds since 1970; the second is 0 unless failing */
    Strings causes;                      /* while failing: "question memory", "no-kernel-image" */
} Record;

typedef struct {
    LIST(Record) records;
} Progress;

typedef enum { EVENT_CHECK, EVENT_RUN, EVENT_HINT, EVENT_SOLUTION, EVENT_RESET } EventKind;

typedef struct {
    EventKind kind;
    Standing standing; /* of a check */
    Strings causes;    /* of a check or run that went wrong: a few words or an id for each */
} Event;

/* Empty in the kit, and where nothing has been recorded yet. */
Problem progress_read(const Workspace *workspace, Progress *progress);
Problem progress_parse(const Document *document, Progress *progress);

/* The exercise's record. If it has none, the first gives NULL and the second a blank one. */
Record *progress_find(const Progress *progress, const char *exercise);
Record progress_of(const Progress *progress, const char *exercise);

/* Records an event, also for the class if the student is in one, and says so. It never stops the
 * student's work: trouble is a line on standard error. In the kit it does nothing.
 * Returns whether the event was recorded. */
bool progress_record(const Exercise *exercise, Event event);

/* Makes the file, and the class record, so that a student shows before their first check. */
void progress_begin(const Workspace *workspace);

/* As the file has it: "new", "started", "failing", "passed-on-model" or "passed". */
const char *standing_word(Standing standing);
