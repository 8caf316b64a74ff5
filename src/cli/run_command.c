#include "cli/command.h"
#include "mark/launch.h"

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

static Status run(const Call *call) {
    Exercise exercise;
    const Run *chosen = NULL;
    const Site *site = NULL;
    Problem problem = choose(call, &exercise, &chosen);
    if (!problem && exercise.workspace.course)
        problem = text_format("a job is run from a working copy, where its script has the site's "
                              "words. Make one with: warpshop init ~/trial --course %s",
                              text_shell_word(exercise.workspace.course));
    if (!problem)
        problem = site_choose(call_option(call, "site"), exercise.workspace.site_file, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);

    bool has_queue = (!site || site->has_slurm) && queue_exists();
    if (has_queue && !site)
        return complain(STATUS_USAGE,
                        "this cluster is not one that the kit knows. Make a working copy with its "
                        "site file: %s init ~/gpu-course --site FILE",
                        workspace_command());
    return launch_run(&exercise, chosen, site, has_queue);
}

const Command run_command = {
    .name = "run",
    .operands = "[EX] [RUN]",
    .summary = "lint, build, submit and follow an exercise's job, and explain a failure",
    .audience = FOR_STUDENTS,
    .most_operands = 2,
    .options = {{"site", "S", "a site's name, or a site file"}},
    .run = run,
};
