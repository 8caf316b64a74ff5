#include "course/exercise.h"

#include <string.h>

#include "base/files.h"
#include "course/localise.h"
#include "course/withhold.h"

Problem exercise_open(Workspace workspace, const Course *course, const char *name,
                      Exercise *exercise) {
    const char *home = course_home(course, name), *number = name_number(name);
    const char *starters = text_format("%s/exercises/%s", home, name);
    *exercise = (Exercise){
        .name = name,
        .number = course_meant(number, course->exercises).count > 1 ? name : number,
        .folder = workspace.is_copy ? path_join(workspace.root, name) : starters,
        .starters = starters,
        .solution = text_format("%s/solutions/%s", home, name),
        .workspace = workspace,
        .course = *course,
    };
    const char *path = path_join(exercise->solution, "key.txt");
    TRY(key_read(path, &exercise->key));
    /* An installed key is withheld already, unless it has been released. */
    if (!workspace.is_copy || !strings_contain(course->graded, name) || course_is_installed(course))
        return NULL;
    const char *text = withheld_text(&exercise->key);
    return key_parse(path, text, strlen(text), &exercise->key);
}

/* The exercise whose folder is `start` or holds it. */
static const char *exercise_above(const char *start, Strings names) {
    const char *folder = path_real(start);
    for (; folder && !text_equal(folder, "/"); folder = path_folder(folder))
        if (strings_contain(names, path_name(folder)))
            return folder;
    return NULL;
}

static Problem name_meant(const char *typed, Strings names, const char **name) {
    const char *word = path_name(text_trim(typed));
    Strings meant = course_meant(word, names);
    if (meant.count > 1)
        return text_format("'%s' could be %s; give the whole name", word, text_join(meant, " or "));
    *name = meant.count ? *meant.items : course_nearest(word, names);
    if (meant.count)
        return NULL;
    return text_format("there is no exercise '%.60s'; %s", typed,
                       *name ? text_format("did you mean '%s'?", *name)
                             : text_format("'%s list' shows them", workspace_command()));
}

Problem exercise_find(const char *typed, Exercise *exercise) {
    bool is_path = !typed || strchr(typed, '/') || *typed == '.';
    const char *start = is_path && typed && file_exists(typed) ? typed : ".";
    Workspace workspace = workspace_find(start);
    Course course;
    TRY(course_of(&workspace, &course));
    const char *folder = is_path ? exercise_above(typed ? typed : ".", course.exercises) : NULL;
    const char *name = folder ? path_name(folder) : NULL;
    if (!folder && !typed)
        return "which exercise? Give its number or name, or go into its folder";
    if (!folder)
        TRY(name_meant(typed, course.exercises, &name));
    TRY(exercise_open(workspace, &course, name, exercise));
    if (folder)
        exercise->folder = folder;
    if (!folder_exists(exercise->folder))
        return text_format("%s is missing; '%s init %s' puts it back", exercise->folder,
                           workspace_command(), text_shell_word(exercise->workspace.root));
    return NULL;
}

const char *exercise_script(const Exercise *exercise, const Run *run) {
    if (run && run->script)
        return run->script;
    const Site *site;
    const char *own = exercise->workspace.site_file;
    if ((own ? site_read(own, &site) : site_choose(NULL, NULL, &site, NULL)) || !site)
        return HOME_SCRIPT;
    const char *name = localise_name(HOME_SCRIPT, site);
    return exercise->workspace.is_copy || file_exists(path_join(exercise->folder, name))
               ? name
               : HOME_SCRIPT;
}

const char *exercise_run_command(const Exercise *exercise, const Run *run) {
    const char *command = text_format("%s run %s", workspace_command(), exercise->number);
    return run == key_run(&exercise->key, NULL) ? command
                                                : text_format("%s %s", command, run->name);
}

const char *exercise_localise(const Exercise *exercise, const char *text, const Site *site) {
    text = localise_text(text, site);
    return site && exercise->workspace.is_copy
               ? text_replace(text, localise_name(HOME_SCRIPT, site),
                              exercise_script(exercise, NULL))
               : text;
}

const char *exercise_path(const Exercise *exercise, const char *name) {
    const char *path = path_join(exercise->folder, name), *here = path_real(".");
    const char *prefix = here ? path_join(here, "") : NULL;
    return prefix && text_starts(path, prefix) ? path + strlen(prefix) : path;
}
