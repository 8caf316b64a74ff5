#include "class/class.h"

#include <fcntl.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "course/publish.h"

enum { LARGEST_RECORD = 32 * KIB, MOST_WARNINGS = 10, LONGEST_COPY_NAME = 24 };

/* Everything is asked of the open file, so that swapping it meanwhile gains nothing. */
static Problem read_record(int descriptor, const char *name, Student *student) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return text_format("%s is not a plain file", name);
    char text[LARGEST_RECORD + 1];
    ssize_t size = read(descriptor, text, sizeof text);
    if (size < 0 || size > LARGEST_RECORD)
        return text_format("%s is unreadable, or too large for a record", name);
    Document document;
    TRY(keyvalue_parse(name, text, size, &document));
    TRY(progress_parse(&document, &student->progress));
    const char *id = section_value(&document.top, "id"),
               *copy = section_value(&document.top, "copy");
    if (!id || !copy || !text_equal(name, publish_record_name(status.st_uid, id)))
        return text_format("%s is not its owner's own record", name);
    const struct passwd *account = getpwuid(status.st_uid);
    student->owner = status.st_uid;
    student->name = account ? text_copy(account->pw_name) : text_format("%u", student->owner);
    student->copy = text_format("%.*s", LONGEST_COPY_NAME, copy);
    return NULL;
}

static Problem read_student(const char *path, Student *student) {
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return text_format("%s is a link, or cannot be opened", path_name(path));
    Problem problem = read_record(descriptor, path_name(path), student);
    close(descriptor);
    return problem;
}

static void add_student(Class *class, const char *path, long *passed_over) {
    PoolMark mark = pool_mark();
    Student student;
    Problem problem = read_student(path, &student);
    if (!problem)
        LIST_ADD(&class->students, student);
    else if (++*passed_over <= MOST_WARNINGS)
        LIST_ADD(&class->warnings,
                 text_format("passed over: %.200s", text_join(text_split(problem, "\n\t"), " ")));
    else
        pool_release(mark);
}

static int by_name(const void *left, const void *right) {
    const Student *a = left, *b = right;
    int order = strverscmp(a->name, b->name);
    return order ? order : strverscmp(a->copy, b->copy);
}

static void name_students(Class *class) {
    Student *students = class->students.items;
    size_t count = class->students.count;
    LIST_SORT(class->students, by_name);
    for (size_t i = 0; i < count; i++)
        if ((i && students[i - 1].owner == students[i].owner) ||
            (i + 1 < count && students[i + 1].owner == students[i].owner))
            students[i].name = text_format("%s (%s)", students[i].name, students[i].copy);
}

static bool has_other_work(const Class *class) {
    LIST_EACH (student, class->students)
        LIST_EACH (record, student->progress.records)
            if (!strings_contain(class->exercises, record->exercise))
                return true;
    return false;
}

Problem class_read(const char *folder, const Course *course, Class *class) {
    *class = (Class){.exercises = course->exercises, .now = time(NULL)};
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return text_format("%s is not a folder; make one for a class with: mkdir -m 1733 %s",
                           folder, text_shell_word(folder));
    if (access(folder, R_OK | X_OK) != 0)
        return text_format("cannot read %s: %m", folder);
    if (status.st_mode & (S_IWGRP | S_IWOTH) && !(status.st_mode & S_ISVTX))
        LIST_ADD(
            &class->warnings,
            text_format("students can remove each other's records; stop that with: chmod +t %s",
                        text_shell_word(folder)));
    Strings paths = folder_glob(folder, "*.record");
    long passed_over = 0;
    LIST_EACH (path, paths)
        add_student(class, *path, &passed_over);
    if (passed_over > MOST_WARNINGS)
        LIST_ADD(&class->warnings,
                 text_format("passed over %ld more files", passed_over - MOST_WARNINGS));
    name_students(class);
    if (has_other_work(class))
        LIST_ADD(&class->warnings,
                 text_format("some work is not shown, since the course in %s does not have its "
                             "exercises; --course DIR names another",
                             course->root));
    return NULL;
}

static int longest_first(const void *left, const void *right) {
    const Stuck *a = left, *b = right;
    if (a->record->failing_since != b->record->failing_since)
        return a->record->failing_since < b->record->failing_since ? -1 : 1;
    return by_name(a->student, b->student);
}

StuckList class_stuck(const Class *class) {
    StuckList stuck = {0};
    LIST_EACH (student, class->students)
        LIST_EACH (exercise, class->exercises) {
            const Record *record = progress_find(&student->progress, *exercise);
            if (record && record->standing == STANDING_FAILING)
                LIST_ADD(&stuck, (Stuck){student, record});
        }
    LIST_SORT(stuck, longest_first);
    return stuck;
}

static int commonest_first(const void *left, const void *right) {
    const Cause *a = left, *b = right;
    if (a->students != b->students)
        return a->students > b->students ? -1 : 1;
    int order = strcmp(a->exercise, b->exercise);
    return order ? order : strcmp(a->cause, b->cause);
}

Causes class_causes(const Class *class) {
    Causes each = {0}, counted = {0};
    StuckList stuck = class_stuck(class);
    LIST_EACH (one, stuck) {
        Strings causes = one->record->causes;
        for (size_t i = 0; i < causes.count; i++)
            if (!strings_contain((Strings){causes.items, i}, causes.items[i]))
                LIST_ADD(&each, (Cause){one->record->exercise, causes.items[i], 1});
    }
    LIST_SORT(each, commonest_first);
    LIST_EACH (cause, each) {
        if (cause > each.items && commonest_first(cause - 1, cause) == 0)
            counted.items[counted.count - 1].students++;
        else
            LIST_ADD(&counted, *cause);
    }
    LIST_SORT(counted, commonest_first);
    return counted;
}
