/* Lint rules for Slurm's variables that a script takes for a count. */
#include <ctype.h>
#include <string.h>

#include "lint/lint_rules.h"
#include "script/gpus.h"

/* Each repeats its option letter for letter, and is not set without it. */
static const char *const GPU_VARIABLES[][2] = {
    {"SLURM_GPUS_PER_NODE", "gpus-per-node"},
    {"SLURM_GPUS_PER_TASK", "gpus-per-task"},
    {"SLURM_GPUS", "gpus"},
};

/* Whether the text has the variable as it is, with no default and no part cut off. */
static bool has_whole(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++) {
        char after = at[strlen(name)];
        if (at > text &&
            (at[-1] == '{' ? after == '}'
                           : at[-1] == '$' && after != '_' && !isalnum((unsigned char)after)))
            return true;
    }
    return false;
}

static bool takes_apart(const Script *script, const char *name) {
    for (const char *const *form = WORDS("${%s#", "${%s%", "${%s/", "${%s:"); *form; form++)
        if (strstr(script->text, text_replace(*form, "%s", name)))
            return true;
    return false;
}

/* The first word that hands the variable on, to a program or to another variable; or NULL. */
static const Word *first_use(const Script *script, const char *name) {
    if (!strstr(script->text, name) || strstr(script->text, text_format("%s=", name)))
        return NULL;
    LIST_EACH (command, script->commands) {
        if (among(command_name(command), "echo printf [ [[ test case srun sbatch") &&
            !command_program(command))
            continue;
        Words words = command_settings(command);
        size_t settings = words.count;
        bool declares = among(command_name(command), "export declare typeset readonly local");
        for (size_t i = command_program(command) + 1; i < command->words.count && !declares; i++)
            LIST_ADD(&words, command->words.items[i]);
        LIST_EACH (word, words) {
            if (!word->expands || !has_whole(word->text, name) || command->optional ||
                strchr(word->text, '|'))
                continue;
            if (word >= words.items + settings ||
                !takes_apart(script, text_slice(word->text, strcspn(word->text, "="))))
                return word;
        }
    }
    return NULL;
}

static void report(Lint *lint, const char *name, const char *why, const char *better) {
    const Word *use = first_use(&lint->script, name);
    if (use)
        lint_warning(lint, use->span.line, "slurm-variable-not-a-number",
                     text_format("$%s is not a number in this job: %s", name, why),
                     text_format("use %s", better));
}

void check_slurm_variables(Lint *lint) {
    const Script *script = &lint->script;
    if (lint->unreadable || script_components(script).count > 1)
        return;
    for (size_t i = 0; i < COUNT_OF(GPU_VARIABLES) && script_gpus(script); i++) {
        const char *option = GPU_VARIABLES[i][1], *value = script_value(script, option);
        if (!value || strchr(value, ':'))
            report(lint, GPU_VARIABLES[i][0],
                   value ? text_format("it is %.40s", value)
                         : text_format("only --%s sets it", option),
                   "$SLURM_GPUS_ON_NODE, which counts the job's GPUs in this node");
    }
    long nodes = directives_number(script->directives, "nodes");
    if (nodes < 2)
        return;
    const char *list = text_format("it is a list, such as 2(x%ld)", nodes);
    report(lint, "SLURM_TASKS_PER_NODE", list,
           "$SLURM_NTASKS_PER_NODE, which --ntasks-per-node sets");
    report(lint, "SLURM_JOB_CPUS_PER_NODE", list, "$SLURM_CPUS_ON_NODE");
}
