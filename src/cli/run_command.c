#include <string.h>

#include "base/files.h"
#include "cli/command.h"
#include "mark/launch.h"
#include "mark/launch_file.h"

static Problem choose_run(const Exercise *exercise, const char *name, const Run **run) {
    *run = key_run(&exercise->key, name ? text_lower(text_trim(name)) : NULL);
    if (*run)
        return NULL;
    Strings lines = {0};
    LIST_EACH (known, exercise->key.runs)
        LIST_ADD(&lines, text_format("  %-18s %s", known->name, known->about ? known->about : ""));
    return text_format("%s has no run called '%.60s'. It has these:\n%s", exercise->name,
                       name ? name : "main", text_join(lines, "\n"));
}

/* In an exercise's folder, a single word can be the name of one of its runs. */
static Problem choose(const Call *call, Exercise *exercise, const Run **run) {
    const char *first = call_operand(call, 0);
    if (call->operands.count == 1 && !exercise_find(NULL, exercise) &&
        !choose_run(exercise, first, run))
        return NULL;
    TRY(exercise_find(first, exercise));
    return choose_run(exercise, call_operand(call, 1), run);
}

static bool has_queue_for(const Site *site) {
    return (!site || site->has_slurm) && queue_exists();
}

static Status run_file(const Call *call) {
    const Site *site;
    Problem problem = call_site(call, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    Strings arguments = {0};
    strings_add_all(&arguments, call->operands.items + 1);
    return launch_file(call_operand(call, 0), arguments, site, has_queue_for(site));
}

/* A program such as matmul can lie beside the exercise of that name, so a bare word that names an
 * exercise or one of its runs means that. ./matmul is always the file. */
static bool means_file(const char *word, bool is_exercise) {
    if (!word || folder_exists(word))
        return false;
    if (!file_exists(word))
        return !is_exercise && strpbrk(word, "./") && !text_ends(word, "/");
    return !is_exercise || strpbrk(word, "./");
}

static Status run(const Call *call) {
    Exercise exercise;
    const Run *chosen = NULL;
    const Site *site = NULL;
    Problem problem = choose(call, &exercise, &chosen);
    if (means_file(call_operand(call, 0), !problem))
        return run_file(call);
    if (!problem && call->operands.count > 2)
        problem = text_format("unexpected '%s': an exercise's job takes no arguments",
                              call_operand(call, 2));
    if (!problem && exercise.workspace.course)
        problem = text_format("a job is run from a working copy, where its script has the site's "
                              "words. Make one with: warpshop init ~/trial --course %s",
                              text_shell_word(exercise.workspace.course));
    if (!problem)
        problem = site_choose(call_option(call, "site"), exercise.workspace.site_file, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);

    bool has_queue = has_queue_for(site);
    if (has_queue && !site)
        return complain(STATUS_USAGE,
                        "this cluster is not one that the kit knows. Make a working copy with its "
                        "site file: %s init ~/gpu-course --site FILE",
                        workspace_command());
    return launch_run(&exercise, chosen, site, has_queue);
}

const Command run_command = {
    .name = "run",
    .operands = "[EX] [RUN] | FILE [-- ARGUMENT...]",
    .summary = "lint, submit, follow and explain an exercise's job, or any job script",
    .audience = FOR_STUDENTS,
    .most_operands = ANY_NUMBER,
    .options = {{"site", "S", "a site's name, or a site file"}},
    .run = run,
};
