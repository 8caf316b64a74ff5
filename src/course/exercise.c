#include "course/exercise.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "course/localise.h"

enum { NUMBER_LENGTH = 2 };

Strings exercise_names(void) {
    Strings names = {0}, keys = folder_glob(kit_root(), "solutions/[0-9][0-9]-*/key.txt");
    LIST_EACH (key, keys)
        LIST_ADD(&names, path_name(path_folder(*key)));
    return names;
}

Problem exercise_open(Workspace workspace, const char *name, Exercise *exercise) {
    *exercise = (Exercise){
        .name = name,
        .number = text_slice(name, NUMBER_LENGTH),
        .folder = path_join(workspace.root, name),
        .starters = text_format("%s/exercises/%s", kit_root(), name),
        .solution = text_format("%s/solutions/%s", kit_root(), name),
        .workspace = workspace,
    };
    return key_read(path_join(exercise->solution, "key.txt"), &exercise->key);
}

/* The exercise whose folder is `start` or holds it. */
static const char *exercise_above(const char *start, Strings names) {
    const char *folder = path_real(start);
    for (; folder && !text_equal(folder, "/"); folder = path_folder(folder))
        if (strings_contain(names, path_name(folder)))
            return folder;
    return NULL;
}

static Problem name_meant(const char *typed, Strings names, const char **meant) {
    const char *word = text_lower(path_name(text_trim(typed)));
    bool is_number = pattern_find("^[0-9]+$", word, NULL);
    Strings spellings = {0};
    LIST_EACH (name, names) {
        const char *topic = *name + NUMBER_LENGTH + 1;
        *meant = *name;
        if (is_number ? strtol(word, NULL, 10) == strtol(*name, NULL, 10)
                      : text_equal(word, *name) || text_equal(word, topic))
            return NULL;
        strings_add_all(&spellings, WORDS(*name, topic));
    }
    const char *nearest = text_nearest(word, spellings);
    return text_format("there is no exercise '%.60s'; %s", typed,
                       nearest ? text_format("did you mean '%s'?", nearest)
                               : text_format("'%s list' shows them", workspace_command()));
}

Problem exercise_find(const char *typed, Exercise *exercise) {
    Strings names = exercise_names();
    bool is_path = !typed || strchr(typed, '/') || *typed == '.';
    const char *folder = is_path ? exercise_above(typed ? typed : ".", names) : NULL;
    const char *name = folder ? path_name(folder) : NULL;
    if (!folder && !typed)
        return "which exercise? Give its number or name, or go into its folder";
    if (!folder)
        TRY(name_meant(typed, names, &name));
    TRY(exercise_open(workspace_find(folder ? folder : "."), name, exercise));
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
