/* Lint rules for what the shell makes of a script, and for a site's wrapper. */
#include <ctype.h>
#include <string.h>

#include "lint/lint_rules.h"

/* What was meant as something else, but is a command to the shell. */
static void check_not_a_command(Lint *lint, const ShellCommand *command) {
    const char *name = command_name(command);
    if (name[0] == '-' && (name[1] == '-' || isalpha((unsigned char)name[1])))
        lint_error(lint, command->span.line, "stray-text",
                   text_format("the shell takes %.60s for a command's name", name),
                   command->statement == lint->script.header_end && lint->script.directives.count
                       ? "start the line with #SBATCH: a \\ does not continue a directive"
                       : "end the line above with \\, and no space after it");
    size_t at = text_equal(name, "export");
    const char *variable = command_word(command, at);
    if (text_equal(command_word(command, at + 1), "=") &&
        (at || !variable[strspn(variable, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")]))
        lint_error(lint, command->span.line, "spaces-around-equals",
                   text_format("with a space before the =, the shell does not set %.60s", variable),
                   text_format("write: %s%.60s=%s", at ? "export " : "", variable,
                               text_shell_word(command_word(command, at + 2))));
}

void check_shell(Lint *lint) {
    const Script *script = &lint->script;
    if (among(script->interpreter, "csh tcsh"))
        return;
    if (script->unclosed.line)
        lint_error(lint, script->unclosed.line, "unclosed-quote",
                   text_format("the shell never finds the end of a %c on this line or one above",
                               script->text[script->unclosed.start]),
                   "close it, or delete it");
    else if (script->interpreter)
        LIST_EACH (command, script->commands)
            check_not_a_command(lint, command);
    bool knows_the_spool =
        strstr(script->text, "SLURM_SUBMIT_DIR") || strstr(script->text, "scontrol");
    LIST_EACH (command, script->commands)
        if (script->directives.count && !knows_the_spool &&
            text_equal(command_name(command), "dirname") &&
            (strstr(command_line(command), "$0") || strstr(command_line(command), "BASH_SOURCE")))
            lint_warning(
                lint, command->span.line, "script-folder",
                "a job runs a copy of this script, so this is Slurm's spool folder, not yours",
                "use \"$SLURM_SUBMIT_DIR\", the folder in which you type sbatch");
}

/* Whether the variable has a value in the environment of `user`. */
static bool is_exported(const Script *script, const ShellCommand *user, const char *variable) {
    bool has_value = false, exported = false;
    LIST_EACH (command, script->commands) {
        if (command > user && !user->in_function)
            break;
        const char *name = command_name(command);
        bool exports =
            command == user || text_equal(name, "export") ||
            (among(name, "declare typeset") && text_equal(command_word(command, 1), "-x"));
        exported |= text_equal(name, "set") && strchr(command_word(command, 1), 'a');
        Words settings = command_settings(command);
        LIST_EACH (setting, settings)
            if (setting_names(setting, variable) &&
                (exports || !*name || among(name, "declare typeset readonly"))) {
                exported |= exports;
                has_value =
                    strchr(setting->text, '=') ? strchr(setting->text, '=')[1] != '\0' : has_value;
            }
    }
    const char *passed = script_value(script, "export");
    return (has_value && exported) || (passed && strstr(passed, variable));
}

static void check_one_wrapper(Lint *lint, const Site *site) {
    enum { MOST_CHECKED = 20 };
    Strings variables = site_wrapper_variables(site);
    size_t checked = 0;
    LIST_EACH (command, lint->script.commands) {
        if (!command_wrapper(command, site->wrapper) || ++checked > MOST_CHECKED)
            continue;
        Strings missing = {0};
        LIST_EACH (variable, variables)
            if (!is_exported(&lint->script, command, *variable))
                LIST_ADD(&missing, *variable);
        if (!missing.count)
            continue;
        lint_error(lint, command->span.line, "wrapper-variable-missing",
                   text_format("%s stops at once unless %s %s exported", site->wrapper,
                               text_join(missing, " and "), missing.count > 1 ? "are" : "is"),
                   text_format("before this line, name the files to copy: export %s=\"...\"",
                               text_join(missing, "=\"...\" ")));
        return;
    }
}

/* A wrapper needs its variables wherever the script is linted. */
void check_wrapper(Lint *lint) {
    Sites sites = {0};
    if (lint->site && lint->site->wrapper)
        LIST_ADD(&sites, lint->site);
    else if (site_list(&sites))
        return;
    LIST_EACH (site, sites)
        if ((*site)->wrapper)
            check_one_wrapper(lint, *site);
}
