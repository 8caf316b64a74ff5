#include "course/course.h"

#include <limits.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"
#include "course/settings.h"

enum { NUMBER_LENGTH = 2 };

/* In place of a name, it stands for the course's own exercises that no other line lists. */
static const char the_rest[] = "*";

const char *name_number(const char *name) {
    return text_slice(name, NUMBER_LENGTH);
}

const char *name_topic(const char *name) {
    return name + NUMBER_LENGTH + 1;
}

Strings course_meant(const char *word, Strings names) {
    word = text_lower(word);
    bool is_number = pattern_find("^[0-9]+$", word, NULL);
    Strings meant = {0};
    LIST_EACH (name, names)
        if (is_number ? strtol(word, NULL, 10) == strtol(*name, NULL, 10)
                      : text_equal(word, text_lower(*name)) ||
                            text_equal(word, text_lower(name_topic(*name))))
            LIST_ADD(&meant, *name);
    return meant;
}

const char *course_nearest(const char *word, Strings names) {
    Strings spellings = {0};
    LIST_EACH (name, names)
        strings_add_all(&spellings, WORDS(*name, name_topic(*name)));
    return text_nearest(text_lower(word), spellings);
}

Strings course_exercises_in(const char *root) {
    Strings names = {0}, keys = folder_glob(root, "solutions/[0-9][0-9]-*/key.txt");
    LIST_EACH (key, keys)
        LIST_ADD(&names, path_name(path_folder(*key)));
    return names;
}

static bool holds(const char *root, const char *name) {
    return folder_exists(text_format("%s/solutions/%s", root, name));
}

const char *course_home(const Course *course, const char *name) {
    return holds(course->root, name) ? course->root : kit_root();
}

/* The course's own come first, so that nothing that a later kit adds changes what a line means. One
 * that lacks its key is still its own, and never gives way to the kit's. */
static Problem resolve(const Course *course, const char *word, const char **name) {
    Strings known = {0}, meant = {0};
    for (const char *const *root = WORDS(course->root, kit_root()); *root && !meant.count; root++) {
        Strings folders = folder_glob(*root, "exercises/[0-9][0-9]-*");
        LIST_EACH (folder, folders)
            if (folder_exists(*folder))
                LIST_ADD(&known, path_name(*folder));
        meant = course_meant(word, known);
        if (meant.count && !holds(*root, *meant.items))
            return text_format("%s/exercises/%s has no twin in solutions/", *root, *meant.items);
    }
    if (meant.count > 1)
        return text_format("'%s' could be %s; give the whole name", word, text_join(meant, " or "));
    *name = meant.count ? *meant.items : course_nearest(word, known);
    if (!meant.count)
        return text_format(
            "there is no exercise '%.60s' in this course's exercises/ or the kit's%s", word,
            *name ? text_format("; did you mean '%s'?", *name) : "");
    const char *home = course_home(course, *name);
    return folder_exists(text_format("%s/exercises/%s", home, *name))
               ? NULL
               : text_format("%s/solutions/%s has no twin in exercises/", home, *name);
}

/* Lessons name an exercise by its number, so no two may share one. */
static Problem add_listed(const Course *course, const char *word, Strings *listed) {
    const char *name;
    if (text_equal(word, the_rest))
        name = the_rest;
    else
        TRY(resolve(course, word, &name));
    if (strings_contain(*listed, name))
        return text_format("%s is listed already", name);
    LIST_EACH (earlier, *listed)
        if (name != the_rest && text_starts(*earlier, name_number(name)))
            return text_format("%s has the number of %s; rename the two folders of your own", name,
                               *earlier);
    LIST_ADD(listed, name);
    return NULL;
}

static Problem read_exercises(const Document *document, Course *course) {
    Strings listed = {0}, own = course_exercises_in(course->root);
    LIST_EACH (entry, document->top.entries) {
        Problem problem =
            text_equal(entry->key, "exercise") ? add_listed(course, entry->value, &listed) : NULL;
        if (problem)
            return text_format("%s:%d: %s", document->path, entry->line, problem);
    }
    LIST_EACH (name, listed) {
        if (*name != the_rest) {
            LIST_ADD(&course->exercises, *name);
            continue;
        }
        LIST_EACH (other, own)
            if (!strings_contain(listed, *other))
                LIST_ADD(&course->exercises, *other);
    }
    return NULL;
}

static Problem add_graded(Course *course, const char *word) {
    const char *name;
    TRY(resolve(course, word, &name));
    if (!strings_contain(course->exercises, name))
        return text_format("%s is graded, but is not in the course; add 'exercise = %s'", name,
                           name);
    if (strings_contain(course->graded, name))
        return text_format("%s is graded already", name);
    LIST_ADD(&course->graded, name);
    return NULL;
}

static Problem read_graded(const Document *document, Course *course) {
    LIST_EACH (entry, document->top.entries) {
        Problem problem =
            text_equal(entry->key, "graded") ? add_graded(course, entry->value) : NULL;
        if (problem)
            return text_format("%s:%d: %s", document->path, entry->line, problem);
    }
    return NULL;
}

Problem course_read_draft(const char *folder, Course *course) {
    const char *path = path_join(folder, COURSE_FILE);
    *course = (Course){.root = path_real(folder)};
    if (!course->root || !file_exists(path))
        return text_format("'%s' is not a course: that is a folder with a " COURSE_FILE
                           " that you can read. 'warpshop course new DIR' starts one",
                           folder);
    Document document;
    TRY(keyvalue_read(path, &document));
    TRY(stored_format_check(&document));
    TRY(section_check_keys(&document, &document.top,
                           WORDS("format", "title", "exercise", "graded")));
    if (document.sections.count)
        return text_format("%s:%d: a course has no sections; write 'exercise = NAME'", path,
                           document.sections.items->line);
    course->title = section_value(&document.top, "title");
    if (!course->title || !*course->title)
        return text_format("%s:1: a course needs a line 'title = ...'", path);
    TRY(read_exercises(&document, course));
    return read_graded(&document, course);
}

Problem course_read(const char *folder, Course *course) {
    TRY(course_read_draft(folder, course));
    return course->exercises.count
               ? NULL
               : text_format("%s:1: it lists no exercise; add a line such as 'exercise = 01'",
                             path_join(folder, COURSE_FILE));
}

const char *course_default(void) {
    const char *installed = path_join(kit_root(), INSTALLED_COURSE);
    return file_exists(path_join(installed, COURSE_FILE)) ? installed : kit_root();
}

bool course_is_installed(const Course *course) {
    return text_equal(course->root, path_join(kit_root(), INSTALLED_COURSE)) ||
           (text_equal(course->root, kit_root()) &&
            file_exists(path_join(kit_root(), "installed-files")));
}

Problem course_folder(const Workspace *workspace, const char **folder) {
    if (!workspace->is_copy) {
        *folder = workspace->course ? workspace->course : course_default();
        return NULL;
    }
    const char *link = workspace_file(workspace, "course");
    char target[PATH_MAX] = "";
    bool is_link = readlink(link, target, sizeof target - 1) > 0;
    if (text_equal(target, "kit/" INSTALLED_COURSE) || (!is_link && !folder_exists(link))) {
        *folder = course_default();
        return NULL;
    }
    *folder = text_equal(target, "kit") ? kit_root() : path_real(link);
    if (*folder && file_exists(path_join(*folder, COURSE_FILE)))
        return NULL;
    return text_format("this working copy's course was in %s, and cannot be read there now. Ask "
                       "your instructor where it is, and type: %s init %s --course FOLDER",
                       is_link ? target : link, workspace_command(),
                       text_shell_word(workspace->root));
}

Problem course_of(const Workspace *workspace, Course *course) {
    const char *folder;
    TRY(course_folder(workspace, &folder));
    return course_read(folder, course);
}
