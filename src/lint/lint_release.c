/* Lint rules for options that one Slurm has and another lacks. The sbatch in PATH is asked. */
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "queue/queue.h"
#include "script/gpus.h"
#include "site/toolkits.h"

/* Each with the oldest release that was seen to refuse it. NULL values mean: in a job with no GPU.
 */
static const struct {
    const char *option, *values, *release, *fix;
} dropped[] = {
    {"power", "", "24.11", "delete it"},
    {"gres", "(^|,)gres:", "24.11", "take out the gres: before the resource's name"},
    {"cpus-per-gpu", NULL, "24.11", "ask for a GPU, or write --cpus-per-task"},
    {"get-user-env", ".", "26.05", "write --get-user-env"},
    {"mem-bind", "sort", "26.05", "take out sort or nosort"},
};

static const char *sbatch_says(const char *option) {
    Outcome answer;
    return queue_ask(WORDS("sbatch", option), &answer) ? "" : answer.output;
}

void check_dropped_options(Lint *lint, Directives component) {
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        const Directive *directive = directives_find(component, dropped[i].option);
        const char *values = dropped[i].values;
        if (!directive || (values ? *values && !pattern_find(values, directive->value, NULL)
                                  : gpus_asked(component).total || lint->unreadable))
            continue;
        bool refused =
            toolkit_version(sbatch_says("--version")) >= toolkit_version(dropped[i].release);
        lint_directive(
            lint, directive, refused ? SEVERITY_ERROR : SEVERITY_WARNING, "dropped-option",
            text_format("Slurm %s and later refuse --%s=%.60s%s", dropped[i].release,
                        directive->option, directive->value, values ? "" : " in a job with no GPU"),
            dropped[i].fix);
    }
}

/* Whether sbatch's help lists every long option on the line. */
static bool all_are_listed(const char *line, const char *help) {
    Strings words = text_split(text_slice(line + 1, strcspn(line + 1, "#")), " \t");
    bool any = false;
    LIST_EACH (word, words) {
        const char *name = pattern_group("^(--[[:alnum:]_-]+)", *word);
        if (name && !pattern_find(text_format(" %s([ =[]|$)", name), help, NULL))
            return false;
        any |= name != NULL;
    }
    return any;
}

void check_refusals(Lint *lint) {
    const Script *script = &lint->script;
    const char *help = NULL;
    long excused = 0;
    LIST_EACH (refusal, script->refusals) {
        /* A site's plug-ins add options of their own. */
        if (text_equal(refusal->id, "unknown-option")) {
            help = help ? help : sbatch_says("--help");
            const char *plugins = strstr(help, "provided by plugins");
            if (plugins &&
                all_are_listed(script_text(script, script->lines.items[refusal->line - 1]), help))
                excused = refusal->line;
        }
        if (refusal->line == excused)
            continue;
        lint_error(lint, refusal->line, refusal->id, refusal->message, refusal->fix);
        lint->unreadable = true;
    }
}
