/* What a student has done, kept in their working copy. docs/marking.md has the file's format. */
#pragma once

#include "base/keyvalue.h"
#include "course/workspace.h"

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
    bool is_ready; /* it is graded, and the last check left nothing to do but hand it in */
    long checks, runs, hints, solutions; /* how often each was asked for */
    long updated, failing_since;         /* seconds since 1970; the second is 0 unless failing */
    Strings causes;                      /* while failing: "question memory", "no-kernel-image" */
} Record;

typedef struct {
    LIST(Record) records;
} Progress;

/* Empty in the kit, and where nothing has been recorded yet. */
Problem progress_read(const Workspace *workspace, Progress *progress);
Problem progress_parse(const Document *document, Progress *progress);
const char *progress_text(const Progress *progress);

/* The exercise's record. If it has none, the first gives NULL and the second a blank one. */
Record *progress_find(const Progress *progress, const char *exercise);
Record progress_of(const Progress *progress, const char *exercise);

/* As the file has it: "new", "started", "failing", "passed-on-model" or "passed". */
const char *standing_word(Standing standing);
