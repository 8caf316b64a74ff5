#include "course/publish.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/report.h"
#include "course/settings.h"

const char *publish_record_name(unsigned owner, const char *id) {
    return text_format("%u-%s.record", owner, id);
}

static const char *record_path(const Settings *settings) {
    return path_join(settings->class_folder, publish_record_name(geteuid(), settings->id));
}

static bool knows_more(const Progress *published, const Progress *ours) {
    LIST_EACH (record, published->records) {
        Record own = progress_of(ours, record->exercise);
        if (record->updated > own.updated || record->checks > own.checks ||
            record->runs > own.runs || record->solutions > own.solutions)
            return true;
    }
    return false;
}

/* A backup has its original's id. The record is another copy's if that one is still where it wrote
 * from, or if the record holds work that this one never did. A copy that was only moved has neither
 * sign. */
static bool is_anothers(const char *root, const Settings *settings, const Progress *before) {
    Document record;
    Progress published;
    if (keyvalue_read(record_path(settings), &record) || progress_parse(&record, &published))
        return false;
    const char *name = section_value(&record.top, "copy");
    Workspace writer = workspace_copy_at(
        settings->home ? settings->home : path_join(path_folder(root), name ? name : ""));
    Settings theirs;
    return knows_more(&published, before) ||
           (!text_equal(path_real(writer.root), root) && !settings_read(&writer, &theirs) &&
            text_equal(theirs.id, settings->id));
}

static Problem write_record(const Workspace *workspace, Settings *settings, const Progress *before,
                            const char *now) {
    const char *root = path_real(workspace->root);
    if (is_anothers(root, settings, before))
        settings->id = NULL;
    if (!settings->id || !text_equal(settings->home, root)) {
        settings->home = root;
        TRY(settings_write(workspace, settings));
    }
    TextBuffer buffer;
    text_open(&buffer);
    keyvalue_print(buffer.stream, "id", settings->id);
    keyvalue_print(buffer.stream, "copy", path_name(root));
    fputs(now, buffer.stream);
    const char *text = text_close(&buffer);
    /* Whatever the student's umask, the instructor must be able to read it, and nobody to write. */
    mode_t mask = umask(0);
    Problem problem = file_write(record_path(settings), text, strlen(text), 0644);
    umask(mask);
    return problem;
}

void publish_progress(const Workspace *workspace, const Progress *before, const char *now) {
    Settings settings;
    Problem problem = settings_read(workspace, &settings);
    if (!problem && !settings.class_folder)
        return;
    problem = problem ? problem : write_record(workspace, &settings, before, now);
    if (problem)
        complain(STATUS_FINE, "your progress is saved, but your instructor cannot see it: %s",
                 problem);
    else
        say("(Your progress is shared with your instructor, in %s.)", settings.class_folder);
}
