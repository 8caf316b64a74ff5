#include "grade/submission.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"
#include "course/workspace.h"
#include "grade/workers.h"

enum { COPY_SECONDS = 60 };

/* Moodle, Canvas and Blackboard can put the student's name before each file's own. */
static const char *const PREFIXED_NAMES[] = {
    "^([^_]+)()(_[0-9]+)_assignsubmission_file_([^.].*)$",
    "^([^_]+)(_LATE)?(_[0-9]+)_[0-9]+_([^.].*)$",
    "^.*_([^_]+)(_attempt)()_[0-9-]{19}_([^.].*)$",
};

/* A report or a photograph earns nothing, but whoever handed in only that must have a row. */
static const char WORK_SUFFIX[] = "(\\.tar)?\\.(tar|tgz|gz|bz2|xz|zip|rar|7z|cu|c|cpp|ipynb|"
                                  "pdf|docx?|odt|rtf|pages|png|jpe?g|heic)$";

/* The student whose work a loose file is, or NULL; and the name that they gave it. */
static const char *owner_of_file(const char **name) {
    Strings parts;
    for (size_t i = 0; i < COUNT_OF(PREFIXED_NAMES); i++)
        if (pattern_find(PREFIXED_NAMES[i], *name, &parts)) {
            *name = parts.items[4];
            return text_format("%s%s", parts.items[1], parts.items[3]);
        }
    return pattern_find(WORK_SUFFIX, text_lower(*name), &parts)
               ? text_slice(*name, strlen(*name) - strlen(parts.items[0]))
               : NULL;
}

static void add_entry(const char *path, Submissions *all) {
    const char *name = path_name(path), *real = path_real(path);
    bool is_folder = folder_exists(path);
    Submitted entry = {.student = is_folder || !real ? name : owner_of_file(&name)};
    if (!entry.student) {
        complain(STATUS_FINE, "%s is nobody's submission, and is passed over", path);
        return;
    }
    /* A student's link could lead to anybody's work. */
    struct stat status;
    if (!real || lstat(path, &status) != 0 ||
        (S_ISLNK(status.st_mode) && status.st_uid != getuid()))
        entry.problem = "it is a link that leads nowhere, or that you did not make";
    else if (!is_folder && (stat(real, &status) != 0 || !S_ISREG(status.st_mode)))
        entry.problem = "it is not a plain file";
    else
        strings_add_all(&entry.sources, WORDS(real, is_folder ? "." : name));
    LIST_ADD(all, entry);
}

static int by_student(const void *left, const void *right) {
    const Submitted *a = left, *b = right;
    int order = strverscmp(a->student, b->student);
    return order ? order : strcmp(text_join(a->sources, "/"), text_join(b->sources, "/"));
}

static Submissions one_for_each_student(Submissions entries) {
    Submissions all = {0};
    LIST_SORT(entries, by_student);
    LIST_EACH (entry, entries) {
        Submitted *last = all.count ? &all.items[all.count - 1] : NULL;
        if (last && text_equal(last->student, entry->student)) {
            strings_add_all(&last->sources, entry->sources.items);
            last->problem = last->problem ? last->problem : entry->problem;
        } else {
            LIST_ADD(&all, *entry);
        }
    }
    return all;
}

/* An archive, a working copy, a folder of exercises' folders, or one exercise's files. */
static bool is_one_students(const char *path, Strings exercises) {
    size_t folders = folder_glob(path, "*/").count, named = 0;
    LIST_EACH (name, exercises)
        named += folder_exists(path_join(path, *name));
    bool has_others = folders || folder_glob(path, "*z").count || folder_glob(path, "*.zip").count;
    return !folder_exists(path) || workspace_is_begun(path) || 2 * named > folders ||
           (!has_others && file_exists(path_join(path, "answers.txt")));
}

Problem submissions_list(const char *path, Strings exercises, Strings ours, Submissions *all) {
    if (access(path, R_OK) != 0)
        return text_format("cannot read %s: %m", path);
    Strings paths = {0};
    if (is_one_students(path, exercises))
        LIST_ADD(&paths, path_real(path));
    else
        paths = folder_glob(path, "*");
    Submissions entries = {0};
    LIST_EACH (entry, paths)
        if (!text_equal(path_name(*entry), "__MACOSX") && !strings_contain(ours, path_real(*entry)))
            add_entry(*entry, &entries);
    *all = one_for_each_student(entries);
    return all->count ? NULL
                      : text_format("%s holds no submission: give a folder that has a folder or an "
                                    "archive for each student",
                                    path);
}

typedef struct {
    Submissions all;
    const Jail *jail;
} Copying;

static Problem copy_one(size_t index, const void *context) {
    const Copying *copying = context;
    const Submitted *one = &copying->all.items[index];
    if (one->problem)
        return one->problem;
    const char *script = path_join(kit_root(), "src/grade/scripts/gather");
    Jail jail = jail_writing(jail_showing(*copying->jail, script), one->folder);
    for (size_t i = 0; i < one->sources.count; i += 2)
        jail = jail_showing(jail, one->sources.items[i]);
    Strings words = {0};
    strings_add_all(&words, WORDS(script, one->folder));
    strings_add_all(&words, one->sources.items);
    Outcome outcome;
    TRY(jail_run(
        jail,
        (Process){.arguments = words.items, .mode = OUTPUT_MERGED, .time_limit = COPY_SECONDS},
        &outcome));
    if (outcome.timed_out || outcome.overrun)
        return "it is too large to unpack";
    return outcome.status ? text_format("%.*s", (int)strcspn(outcome.output, "\n"), outcome.output)
                          : NULL;
}

Problem submissions_copy(Submissions all, const Jail *jail, long cores) {
    LIST_EACH (one, all)
        TRY(folder_scratch(&one->folder));
    Problem *problems;
    TRY(workers_run(
        (Workload){"Reading submissions", all.count, cores, copy_one, &(Copying){all, jail}},
        &problems));
    for (size_t i = 0; i < all.count; i++)
        all.items[i].problem = problems[i];
    return NULL;
}
