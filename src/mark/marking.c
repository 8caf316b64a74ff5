#include "mark/marking.h"

#include "base/files.h"
#include "course/starters.h"

bool marking_awaits(const Marking *marking, const char *name) {
    return strings_contain(marking->outdated, path_join(marking->exercise->name, name));
}

Problem marking_begin(const Exercise *exercise, KernelPlace place, Marking *marking) {
    *marking = (Marking){.exercise = exercise, .place = place};
    const char *own = exercise->workspace.site_file;
    TRY(site_choose(NULL, own, &marking->site, NULL));
    marking->lesson_site = marking->site;
    if (own)
        TRY(site_read(own, &marking->lesson_site));
    /* Asked first, so that a job that ends meanwhile has a whole output. Marking needs no Slurm. */
    if (place != KERNEL_CPU_ONLY && queue_exists() &&
        queue_from_folder(exercise->folder, &marking->queued))
        say("Slurm does not answer, so only the outputs that are here are marked.");
    marking->outdated = starters_outdated(&exercise->workspace);
    marking->outputs = outputs_in(exercise->folder);
    if (!key_step(&exercise->key, STEP_QUESTION, NULL))
        return NULL;
    const char *path = exercise_path(marking->exercise, "answers.txt");
    if (!file_exists(path))
        return text_format("%s is missing; '%s init %s' puts a blank one back", path,
                           workspace_command(), text_shell_word(exercise->workspace.root));
    return sheet_read(path, key_names(&exercise->key, STEP_QUESTION), &marking->sheet);
}
