/* Lint rules for options that one Slurm has and another lacks. The sbatch in PATH is asked. */
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "queue/queue.h"
#include "script/gpus.h"
#include "site/site_options.h"
#include "site/toolkits.h"

static bool has_no_gpu(Directives component) {
    return !gpus_asked(component).total;
}

static bool is_exclusive(Directives component) {
    return directives_find(component, "exclusive") != NULL;
}

/* Each with the oldest release that was seen to refuse it. */
static const struct {
    const char *option, *values, *release, *fix;
    bool (*only_if)(Directives component);
    const char *when;
} dropped[] = {
    {"power", "^", "24.11", "delete it", NULL, ""},
    {"gres", "(^|,)gres:", "24.11", "take out the gres: before the resource's name", NULL, ""},
    {"cpus-per-gpu", "^", "24.11", "ask for a GPU, or write --cpus-per-task", has_no_gpu,
     " in a job with no GPU"},
    {"oversubscribe", "^", "24.11", "keep just one of them", is_exclusive, " beside --exclusive"},
    {"get-user-env", ".", "26.05", "write --get-user-env", NULL, ""},
    {"mem-bind", "sort", "26.05", "take out sort or nosort", NULL, ""},
};

void check_dropped_options(Lint *lint, Directives component) {
    for (size_t i = 0; i < COUNT_OF(dropped); i++) {
        const Directive *directive = directives_find(component, dropped[i].option);
        if (!directive || !pattern_find(dropped[i].values, directive->value, NULL) ||
            (dropped[i].only_if && (lint->unreadable || !dropped[i].only_if(component))))
            continue;
        bool refused = toolkit_version(queue_says(WORDS("sbatch", "--version"))) >=
                       toolkit_version(dropped[i].release);
        lint_directive(lint, directive, refused ? SEVERITY_ERROR : SEVERITY_WARNING,
                       "dropped-option",
                       text_format("Slurm %s and later refuse %.100s%s", dropped[i].release,
                                   option_argument(directive), dropped[i].when),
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
            help = help ? help : queue_says(WORDS("sbatch", "--help"));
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
