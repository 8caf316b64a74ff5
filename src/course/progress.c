#include "course/progress.h"

#include <string.h>
#include <time.h>

#include "base/files.h"
#include "base/report.h"
#include "course/publish.h"

static void set_standing(Record *record, Standing standing, Strings causes) {
    bool failing = standing == STANDING_FAILING;
    if (!failing || record->standing != STANDING_FAILING)
        record->failing_since = failing ? record->updated : 0;
    record->standing = standing;
    record->causes = failing ? causes : (Strings){0};
}

static void apply(Record *record, Event event) {
    record->updated = time(NULL);
    record->checks += event.kind == EVENT_CHECK;
    record->runs += event.kind == EVENT_RUN;
    record->hints += event.kind == EVENT_HINT;
    record->solutions += event.kind == EVENT_SOLUTION;
    record->hints = event.kind == EVENT_RESET ? 0 : record->hints;
    if (event.kind == EVENT_RESET)
        set_standing(record, STANDING_NEW, event.causes);
    else if (event.kind == EVENT_CHECK)
        set_standing(record, event.standing, event.causes);
    else if (event.kind == EVENT_RUN && record->standing < STANDING_ON_MODEL)
        set_standing(record, event.causes.count ? STANDING_FAILING : STANDING_STARTED,
                     event.causes);
    else if (record->standing == STANDING_NEW)
        record->standing = STANDING_STARTED;
    if (event.kind == EVENT_CHECK || record->standing != STANDING_STARTED)
        record->is_ready = event.is_ready;
}

/* With no exercise, the file is only written as it stands. */
static Problem update(const Workspace *workspace, const char *exercise, Event event) {
    Progress before, progress = {0};
    TRY(progress_read(workspace, &before));
    LIST_EACH (record, before.records)
        LIST_ADD(&progress.records, *record);
    if (exercise && !progress_find(&progress, exercise))
        LIST_ADD(&progress.records, (Record){.exercise = exercise});
    if (exercise)
        apply(progress_find(&progress, exercise), event);
    const char *text = progress_text(&progress);
    TRY(file_write(workspace_file(workspace, "progress"), text, strlen(text), 0666));
    publish_progress(workspace, &before, text);
    return NULL;
}

static bool update_locked(const Workspace *workspace, const char *exercise, Event event) {
    Lock lock;
    Problem problem = workspace_lock(workspace, &lock);
    if (!problem)
        problem = update(workspace, exercise, event);
    if (problem)
        complain(STATUS_FINE, "your progress was not recorded: %s", problem);
    lock_release(&lock);
    return !problem;
}

void progress_begin(const Workspace *workspace) {
    update_locked(workspace, NULL, (Event){0});
}

bool progress_record(const Exercise *exercise, Event event) {
    return exercise->workspace.is_copy &&
           update_locked(&exercise->workspace, exercise->name, event);
}

const char *progress_next(const Workspace *workspace, const Course *course, const char *after) {
    Progress progress;
    if (progress_read(workspace, &progress))
        progress = (Progress){0};
    LIST_EACH (name, course->exercises) {
        Record record = progress_of(&progress, *name);
        if (!after && record.standing < STANDING_ON_MODEL && !record.is_ready)
            return *name;
        after = text_equal(after, *name) ? NULL : after;
    }
    return NULL;
}
