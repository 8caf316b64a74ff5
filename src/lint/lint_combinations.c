/* Lint rules for options that sbatch takes singly, but not together or not alone. */
#include <string.h>

#include "lint/lint_rules.h"
#include "script/gpus.h"
#include "script/units.h"

static const struct {
    const char *first, *second, *id;
} exclusive_pairs[] = {
    {"mem", "mem-per-cpu", "conflicting-memory"},
    {"mem", "mem-per-gpu", "conflicting-memory"},
    {"mem-per-cpu", "mem-per-gpu", "conflicting-memory"},
    {"cpus-per-task", "cpus-per-gpu", "conflicting-options"},
    {"ntasks-per-gpu", "ntasks-per-node", "conflicting-options"},
    {"ntasks-per-gpu", "gpus-per-task", "conflicting-options"},
    {"ntasks-per-gpu", "gpus-per-socket", "conflicting-options"},
};

/* Options that have their say on the same thing, though sbatch may take them together. */
static const char *const rival_options[] = {
    "gres gpus gpus-per-node gpus-per-task gpus-per-socket",
    "time time-min",
    "requeue no-requeue",
    "exclusive oversubscribe",
    "nodelist nodefile exclude",
};

/* An option, and those of which it needs one. */
static const struct {
    const char *option, *partners, *fix;
} dependent_options[] = {
    {"gpus-per-task", "ntasks ntasks-per-node nodes gpus", "add #SBATCH --ntasks=1"},
    {"gpus-per-socket", "sockets-per-node extra-node-info", "add #SBATCH --sockets-per-node=1"},
    {"ntasks-per-gpu", "gres gpus gpus-per-node ntasks", "add #SBATCH --gpus=1"},
};

static bool has_any(Directives component, const char *options) {
    LIST_EACH (directive, component)
        if (among(directive->option, options))
            return true;
    return false;
}

static void disagree(Lint *lint, const Directive *a, const Directive *b, const char *why,
                     const char *fix) {
    lint_directive(lint, a > b ? a : b, SEVERITY_ERROR, "conflicting-options",
                   text_format("sbatch refuses --%s=%.30s with --%s=%.30s: %s", a->option, a->value,
                               b->option, b->value, why),
                   fix);
}

static const Directive *gpu_directive(Directives component, const char *option) {
    const Directive *directive = directives_find(component, option);
    return directive_gpus(directive) ? directive : NULL;
}

static bool names_flavour(const Directive *directive) {
    Resources resources = resources_of(directive);
    LIST_EACH (resource, resources)
        if (resource->flavour)
            return true;
    return false;
}

/* Several ways of asking for GPUs can stand together only if they come to the same. */
static void check_gpu_counts(Lint *lint, Directives component) {
    const Directive *in_job = gpu_directive(component, "gpus"),
                    *in_task = gpu_directive(component, "gpus-per-task"),
                    *per_node = gpu_directive(component, "gpus-per-node"),
                    *gres = gpu_directive(component, "gres"), *in_node = per_node ? per_node : gres,
                    *range = directives_find(component, "nodes");
    long job = directive_gpus(in_job), task = directive_gpus(in_task),
         node = directive_gpus(in_node), nodes = directives_number(component, "nodes"),
         tasks = directives_number(component, "ntasks");
    bool nodes_fixed = nodes && !strpbrk(range->value, "-,");
    const struct {
        const Directive *a, *b;
        bool differ;
    } pairs[] = {
        {in_job, in_node, node && (job % node || (nodes_fixed && job != node * nodes))},
        {in_job, in_task, task && (job % task || (tasks && job != task * tasks))},
        {in_node, in_task, task > node},
        {per_node, gres, false},
    };
    const char *fix = "ask for GPUs in just one way";
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (!pairs[i].a || !pairs[i].b)
            continue;
        if (pairs[i].differ)
            disagree(lint, pairs[i].a, pairs[i].b, "their counts do not agree", fix);
        else if (names_flavour(pairs[i].a) != names_flavour(pairs[i].b))
            disagree(lint, pairs[i].a, pairs[i].b, "only one of them names a flavour", fix);
    }
    if (job && job < nodes)
        disagree(lint, in_job, range, "--gpus counts the whole job's, and each node needs one",
                 text_format("write --gpus-per-node=%.30s", in_job->value));
}

/* Slurm takes --ntasks-per-node for a limit then, and a program that reads it waits for the rest.
 */
static void check_task_counts(Lint *lint, Directives component) {
    const Directive *in_job = directives_find(component, "ntasks"),
                    *in_node = directives_find(component, "ntasks-per-node"),
                    *range = directives_find(component, "nodes");
    long tasks = directives_number(component, "ntasks"),
         each = directives_number(component, "ntasks-per-node"),
         nodes = directives_number(component, "nodes");
    bool nodes_fixed = nodes && !strpbrk(range->value, "-,");
    if (!tasks || !each ||
        (nodes_fixed ? tasks / each == nodes && tasks % each == 0 : tasks >= each))
        return;
    lint_directive(lint, in_job > in_node ? in_job : in_node, SEVERITY_WARNING,
                   "conflicting-options",
                   text_format("--ntasks is %ld, which is not %ld for each of %ld node%s", tasks,
                               each, nodes_fixed ? nodes : 1, nodes_fixed && nodes > 1 ? "s" : ""),
                   "delete one of --ntasks and --ntasks-per-node");
}

static void check_least_time(Lint *lint, Directives component) {
    const Directive *most = directives_find(component, "time"),
                    *least = directives_find(component, "time-min");
    long most_seconds, least_seconds;
    if (most && least && units_seconds(most->value, &most_seconds) && most_seconds &&
        units_seconds(least->value, &least_seconds) && least_seconds > most_seconds)
        disagree(lint, most, least, "the least time is over the limit", "delete --time-min");
}

bool directives_clash(const Directive *a, const Directive *b) {
    if (text_equal(a->option, b->option))
        return !text_equal(a->value, b->value);
    for (size_t i = 0; i < COUNT_OF(exclusive_pairs); i++) {
        const char *first = exclusive_pairs[i].first, *second = exclusive_pairs[i].second;
        if ((text_equal(a->option, first) && text_equal(b->option, second)) ||
            (text_equal(a->option, second) && text_equal(b->option, first)))
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(rival_options); i++)
        if (among(a->option, rival_options[i]) && among(b->option, rival_options[i]))
            return true;
    return false;
}

void check_combinations(Lint *lint, Directives component) {
    check_gpu_counts(lint, component);
    check_task_counts(lint, component);
    check_least_time(lint, component);
    for (size_t i = 0; i < COUNT_OF(exclusive_pairs); i++) {
        const Directive *a = directives_find(component, exclusive_pairs[i].first);
        const Directive *b = directives_find(component, exclusive_pairs[i].second);
        if (a && b && !a->origin == !b->origin)
            lint_directive(
                lint, a > b ? a : b, SEVERITY_ERROR, exclusive_pairs[i].id,
                text_format("sbatch refuses --%s and --%s together", a->option, b->option),
                "keep just one of them");
    }
    for (size_t i = 0; i < COUNT_OF(dependent_options) && !lint->unreadable; i++) {
        const Directive *directive = directives_find(component, dependent_options[i].option);
        if (directive && !has_any(component, dependent_options[i].partners))
            lint_directive(lint, directive, SEVERITY_ERROR, "incomplete-request",
                           text_format("sbatch refuses --%s alone: it cannot count the GPUs",
                                       directive->option),
                           dependent_options[i].fix);
    }
    const Directive *array = directives_find(component, "array");
    if (array && component.count < lint->script.directives.count)
        lint_directive(lint, array, SEVERITY_ERROR, "conflicting-options",
                       "sbatch refuses an array of heterogeneous jobs", "delete --array");
    const Directive *per_gpu = directives_find(component, "mem-per-gpu");
    if (per_gpu && !gpus_asked(component).total && !lint->unreadable)
        lint_directive(lint, per_gpu, SEVERITY_ERROR, "no-gpu-request",
                       "sbatch refuses --mem-per-gpu, since the job asks for no GPU",
                       lint_ask_for_gpu(lint));
}
