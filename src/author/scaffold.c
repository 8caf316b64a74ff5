#include "author/scaffold.h"

#include <string.h>
#include <sys/stat.h>

#include "base/among.h"
#include "base/files.h"
#include "base/pattern.h"
#include "base/report.h"
#include "course/starters.h"

/* Well clear of the kit's numbers, so that a course can take up the exercises of later kits. */
enum { FIRST_OWN_NUMBER = 30, LAST_NUMBER = 99 };

/* The kernel's name is also that of a C++ function, a Make target and a file beside the spec. */
static const char reserved[] =
    "all and asm auto baseline bool break build case catch char class clean const continue "
    "default delete do double else enum explicit export extern false float for friend goto half "
    "if inline int kit libraries long main n namespace new not operator or private public "
    "register return runs short signed sizeof sources spec static std struct switch t template "
    "this throw trial true try typedef union unsigned using virtual void volatile warpshop while "
    "x xor y";

static Problem write_new(const char *path, const char *text) {
    TRY(folder_make(path_folder(path)));
    return file_write(path, text, strlen(text), 0666);
}

static bool is_taken(const char *path) {
    return lstat(path, &(struct stat){0}) == 0;
}

static Problem read_template(const char *name, Contents *contents) {
    return file_read_text(text_format("%s/src/author/%s", kit_root(), name), MIB, contents);
}

/* A file that is there already is the author's. */
static Problem lay_missing(const char *folder, const char *name, const char *template) {
    Contents contents;
    TRY(read_template(template, &contents));
    const char *path = path_join(folder, name);
    return is_taken(path) ? NULL : write_new(path, contents.text);
}

Problem scaffold_course(const char *folder) {
    const char *path = path_join(folder, COURSE_FILE);
    if (!*folder || (file_exists(folder) && !folder_exists(folder)))
        return text_format("'%s' cannot be a folder; give the name of one", folder);
    if (is_taken(path))
        return text_format("%s is a course already; 'warpshop course add %s NAME' adds to it",
                           folder, text_shell_word(folder));
    if (workspace_is_begun(folder))
        return text_format("%s is a student's working copy; give a folder of its own", folder);
    Course kit;
    Contents start;
    TRY(course_read(kit_root(), &kit));
    TRY(read_template("new-course/" COURSE_FILE, &start));
    TRY(lay_missing(folder, "exercises/course.mk", "new-course/course.mk"));
    TRY(lay_missing(folder, ".gitignore", "new-course/gitignore"));
    TRY(folder_make(path_join(folder, "solutions")));
    TRY(write_new(path, text_format("%sexercise = %s\n", start.text,
                                    text_join(kit.exercises, "\nexercise = "))));
    say("Made a course with all of the kit's exercises. Give it a title, and choose and order\n"
        "them, in %s. To add one of your own:\n  warpshop course add %s NAME",
        path, text_shell_word(folder));
    return NULL;
}

static Problem choose_name(const Course *course, const char *typed, const char **name) {
    Strings parts;
    if (!pattern_find("^(([0-9]{1,2})-)?([a-z][a-z0-9]*([-_][a-z0-9]+)*)$", typed, &parts) ||
        !text_equal(parts.items[0], typed))
        return text_format("'%.60s' cannot be an exercise's name. Use small letters, digits and "
                           "hyphens, as in spmv or 30-spmv",
                           typed);
    const char *topic = parts.items[3];
    if (among(topic, reserved) || pattern_find("^spec[_-]", topic, NULL))
        return text_format(
            "'%s' means something already, in C++ or to the kit; choose another name", topic);
    Strings taken = course_exercises_in(course->root);
    LIST_EACH (listed, course->exercises)
        if (!strings_contain(taken, *listed))
            LIST_ADD(&taken, *listed);
    long number = FIRST_OWN_NUMBER;
    if (!text_to_long(parts.items[2], &number))
        for (number = FIRST_OWN_NUMBER;
             number < LAST_NUMBER && course_meant(text_format("%ld", number), taken).count;)
            number++;
    *name = text_format("%02ld-%s", number, topic);
    for (const char *const *word = WORDS(topic, name_number(*name)); *word; word++)
        if (course_meant(*word, taken).count)
            return text_format("the course has %s already; choose another %s",
                               *course_meant(*word, taken).items,
                               *word == topic ? "name" : "number");
    return NULL;
}

static Problem copy_template(const char *from, const char *to, const char *name) {
    const char *kernel = text_replace(name_topic(name), "-", "_");
    Strings paths = folder_glob(from, "*");
    LIST_EACH (path, paths) {
        const char *target = path_join(to, text_replace(path_name(*path), "NAME", kernel));
        Contents contents;
        if (folder_exists(*path)) {
            TRY(copy_template(*path, target, name));
            continue;
        }
        TRY(file_read_text(*path, MIB, &contents));
        TRY(write_new(target, text_replace(text_replace(contents.text, "NUMBER", name_number(name)),
                                           "NAME", kernel)));
    }
    return NULL;
}

/* With the line ends that the file has. */
static Problem add_to_list(const char *path, const char *name) {
    Contents list;
    TRY(file_read_text(path, MIB, &list));
    const char *end = strstr(list.text, "\r\n") ? "\r\n" : "\n";
    return file_save(path, text_format("%s%sexercise = %s%s", list.text,
                                       text_ends(list.text, "\n") ? "" : end, name, end));
}

Problem scaffold_exercise(const char *folder, const char *typed) {
    Course course;
    const char *name = NULL;
    TRY(course_read_draft(folder, &course));
    TRY(choose_name(&course, typed, &name));
    const char *const halves[] = {"exercises", "solutions"}, *made[COUNT_OF(halves)];
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        made[i] = path_join(path_join(folder, halves[i]), name);
        if (is_taken(made[i]))
            return text_format("%s is there already; choose another name", made[i]);
    }
    Problem problem = lay_missing(folder, "exercises/course.mk", "new-course/course.mk");
    for (size_t i = 0; i < COUNT_OF(halves) && !problem; i++)
        problem = copy_template(text_format("%s/" EXERCISE_TEMPLATE "/%s", kit_root(), halves[i]),
                                made[i], name);
    problem = problem ? problem : add_to_list(path_join(folder, COURSE_FILE), name);
    for (size_t i = 0; i < COUNT_OF(halves) && problem; i++)
        folder_remove(made[i]);
    TRY(problem);
    say("Added %s to the end of the course. It works as it is, so edit a little at a time:\n"
        "  %s: the lesson, the starter and the job\n"
        "  %s: spec.cu, the key, the solution, wrong/ and right/\n"
        "Prove it with: warpshop course check %s",
        name, made[0], made[1], text_shell_word(folder));
    return NULL;
}
