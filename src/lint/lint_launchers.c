/* Lint rules for launchers, such as srun and torchrun, against what the job asks for. */
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/gpus.h"
#include "script/launchers.h"

typedef struct {
    Lint *lint;
    Launchers launchers;
    long nodes; /* 0 if Slurm may choose */
    long tasks; /* 0 if the job names none */
    GpuRequest gpus;
} Launch;

static bool has_option(const Launcher *launcher, const char *words) {
    LIST_EACH (word, launcher->options)
        if (among(text_replace(word->text, "_", "-"), words))
            return true;
    return false;
}

/* The launcher that starts this one on every node, or NULL. */
static const Launcher *spreader_of(const Launch *launch, const Launcher *launcher) {
    const Launcher *before = launcher > launch->launchers.items ? launcher - 1 : NULL;
    return before && before->command == launcher->command && before->spreads ? before : NULL;
}

static bool anything_spreads(const Launch *launch) {
    LIST_EACH (launcher, launch->launchers)
        if (launcher->spreads)
            return true;
    return pattern_find("^[^#]*(ssh|pdsh|clush|srun|ibrun)( |$)", launch->lint->script.text, NULL);
}

/* How many copies of it srun starts in a node. */
static long copies_in_node(const Launch *launch, const Launcher *launcher) {
    const Launcher *outer = spreader_of(launch, launcher);
    if (!outer || !text_equal(outer->name, "srun"))
        return 1;
    if (outer->per_node.option || outer->total.option)
        return launcher_per_node(outer, launch->nodes);
    return launch->nodes ? (launch->tasks + launch->nodes - 1) / launch->nodes : 1;
}

static void check_gpu_each(const Launch *launch, const Launcher *launcher) {
    const Script *script = &launch->lint->script;
    long each = launcher_per_node(launcher, launch->nodes),
         copies = copies_in_node(launch, launcher);
    bool is_total = text_equal(launch->gpus.directive->option, "gpus");
    /* Of --gpus, one node may have all but one for each other node. */
    long most = !is_total       ? launch->gpus.per_node
                : launch->nodes ? launch->gpus.total - (launch->nodes - 1)
                                : launch->gpus.total;
    if (!launcher->gpu_each || script_directive(script, "exclusive") ||
        has_option(launcher, "--cpu") || each * (copies ? copies : 1) <= most)
        return;
    const LaunchCount *count = launcher->per_node.option ? &launcher->per_node : &launcher->total;
    if (each <= most)
        lint_warning(launch->lint, count->line, "more-processes-than-gpus",
                     text_format("srun starts %ld copies of %s in a node, each with %ld processes, "
                                 "and the node gives the job %ld GPUs",
                                 copies, launcher->name, each, most),
                     "start one in each node: srun --ntasks-per-node=1, with --ntasks as --nodes");
    else
        lint_warning(
            launch->lint, count->line, "more-processes-than-gpus",
            text_format("%s starts %ld processes in a node, which each need a GPU, and the "
                        "job has %ld there",
                        launcher->name, each, most),
            text_format("give %s %ld, or ask for more GPUs", count->option,
                        count == &launcher->total && launch->nodes ? most * launch->nodes : most));
}

static void check_counts(const Launch *launch, const Launcher *launcher) {
    const LaunchCount *nodes = &launcher->nodes, *total = &launcher->total;
    if (launch->nodes && nodes->number > launch->nodes)
        lint_warning(
            launch->lint, nodes->line, "conflicting-options",
            text_format("%s counts on %ld nodes, and the job has %ld", launcher->name,
                        nodes->number, launch->nodes),
            text_format("give %s \"$SLURM_JOB_NUM_NODES\", or ask for more nodes", nodes->option));
    /* Tasks of one CPU each leave no room for more ranks. */
    const Script *script = &launch->lint->script;
    if (launcher->spreads && !launcher->gpu_each && launch->tasks &&
        total->number > launch->tasks &&
        directives_number(script->directives, "cpus-per-task") <= 1 &&
        !script_directive(script, "exclusive") && !script_directive(script, "cpus-per-gpu") &&
        !strstr(command_line(launcher->command), "oversubscribe") &&
        !has_option(launcher, "-O --overcommit"))
        lint_warning(launch->lint, total->line, "conflicting-options",
                     text_format("%s starts %ld tasks, and the job has room for %ld",
                                 launcher->name, total->number, launch->tasks),
                     text_format("leave out %s, or ask for more tasks", total->option));
}

static void check_spread(const Launch *launch) {
    const Launcher *first = launch->launchers.items;
    if (!first || launch->nodes < 2 || anything_spreads(launch))
        return;
    lint_warning(
        launch->lint, first->command->span.line, "missing-srun",
        text_format(
            "the job has %ld nodes, but %s starts on the first alone%s", launch->nodes, first->name,
            first->nodes.option && first->nodes.number != 1 ? ", and waits for the rest" : ""),
        text_format("put srun --ntasks-per-node=1 before %s, or ask for one node", first->name));
}

static const char RANKS[] = "^\\$\\{?(SLURM_(NODEID|PROCID|LOCALID))([^A-Z_]|$)";

/* A rank's variable that the script's own shell fills in, or NULL. */
static const char *early_rank(const Script *script, const Word *word) {
    char quote = 0;
    for (const char *at = script->text + word->span.start; at < script->text + word->span.end;
         at++) {
        const char *name = *at == '$' && quote != '\''
                               ? pattern_group(RANKS, text_slice(at, strnlen(at, 20)))
                               : NULL;
        if (name)
            return name;
        if (*at == '\\' && quote != '\'')
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = quote ? 0 : *at;
    }
    return NULL;
}

static void report_early_rank(const Launch *launch, long line, const char *name) {
    lint_warning(
        launch->lint, line, "rank-expanded-early",
        text_format(
            "this script's shell fills in $%s once, before srun starts, so every task gets 0",
            name),
        "let each task fill it in: srun bash -c '...', in single quotes, with the other variables exported");
}

static void check_rank(const Launch *launch, const Launcher *launcher) {
    const Script *script = &launch->lint->script;
    const LaunchCount *rank = &launcher->rank;
    if (launcher->stored && rank->expands && launch->nodes > 1 && early_rank(script, &rank->word) &&
        !strstr(command_line(launcher->command), "c10d"))
        report_early_rank(launch, rank->line, early_rank(script, &rank->word));
    /* torchrun's c10d gives out the ranks itself. */
    if (!text_equal(launcher->name, "srun") || launcher->stored || launcher->total.number == 1 ||
        (launch->nodes < 2 && launch->tasks < 2) || strstr(command_line(launcher->command), "c10d"))
        return;
    LIST_EACH (word, launcher->command->words)
        if (word->expands && early_rank(script, word))
            report_early_rank(launch, word->span.line, early_rank(script, word));
}

void check_launchers(Lint *lint) {
    const Script *script = &lint->script;
    Directives request = script->directives;
    if (lint->unreadable || !request.count || script_components(script).count > 1)
        return;
    const char *range = script_value(script, "nodes");
    bool counts_tasks =
        directives_find(request, "ntasks") || directives_find(request, "ntasks-per-node");
    Launch launch = {lint, script_launchers(script),
                     .tasks = counts_tasks ? tasks_asked(request) : 0, .gpus = gpus_asked(request)};
    if (range && !strpbrk(range, "-,"))
        launch.nodes = directives_number(request, "nodes");
    else if (!range && tasks_asked(request) == 1 && !directives_find(request, "gpus") &&
             !directives_find(request, "nodelist"))
        launch.nodes = 1;
    check_spread(&launch);
    LIST_EACH (launcher, launch.launchers) {
        check_rank(&launch, launcher);
        /* A branch may be for another size of job. */
        if (launcher->command->optional)
            continue;
        check_counts(&launch, launcher);
        if (launch.gpus.total)
            check_gpu_each(&launch, launcher);
    }
}
