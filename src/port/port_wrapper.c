/* Porting a wrapper such as job-nanny, which runs a command on copies of its files. */
#include <ctype.h>
#include <string.h>

#include "port/port_steps.h"
#include "script/commands.h"

/* More than fit on a line that anyone would read. */
enum { MOST_NAMES = 40 };

static bool wrapper_changes(const Port *port) {
    return port_changes(port, "wrapper") || port_changes(port, "wrapper_setup");
}

static bool uses_wrapper(const Script *script, const char *wrapper) {
    LIST_EACH (command, script->commands)
        if (command_wrapper(command, wrapper))
            return true;
    return false;
}

/* Whether the script has a use of its own for one of the wrapper's variables. */
static bool reads_variables(const Script *script, Strings variables) {
    LIST_EACH (variable, variables)
        for (const char *const *form = WORDS("$%s", "${%s"); *form; form++) {
            const char *use = text_replace(*form, "%s", *variable);
            for (const char *at = script->text; (at = strstr(at, use)); at++)
                if (!isalnum((unsigned char)at[strlen(use)]) && at[strlen(use)] != '_')
                    return true;
        }
    return false;
}

static bool only_sets(const ShellCommand *command, Strings variables) {
    Words settings = command_settings(command);
    LIST_EACH (setting, settings)
        if (!strings_contain(variables, text_slice(setting->text, strcspn(setting->text, "="))))
            return false;
    return settings.count && (!command->words.count || text_equal(command_name(command), "export"));
}

static void unwrap(Port *port, const Site *site) {
    Script *script = &port->script;
    Edits edits = {0};
    Spans setup = port_find_lines(script, site_values(site, "wrapper_setup"));
    LIST_EACH (line, setup)
        edit_delete_lines(&edits, script, *line);
    edits_apply(edits, script);

    edits = (Edits){0};
    Strings variables = site_wrapper_variables(site);
    bool shared = reads_variables(script, variables), *doomed = pool_alloc(script->commands.count);
    LIST_EACH (command, script->commands) {
        const Word *word = command_wrapper(command, site->wrapper);
        if (word)
            edit_replace(&edits, word->span.start, word[1].span.start, "");
        doomed[command - script->commands.items] = !shared && only_sets(command, variables);
    }
    port_delete_commands(&edits, script, doomed);
    edits_apply(edits, script);
}

void port_unwrap(Port *port) {
    LIST_EACH (site, port->sources) {
        const char *wrapper = (*site)->wrapper;
        bool stays =
            port->same_cluster ? !wrapper_changes(port) : text_equal(wrapper, port->to->wrapper);
        if (wrapper && !stays && uses_wrapper(&port->script, wrapper))
            unwrap(port, *site);
    }
}

/* The file or folder, in the working folder, that a word may name; or NULL. */
static const char *local_name(const char *word) {
    word = *word == '-' ? strchrnul(word, '=') + (strchr(word, '=') != NULL) : word;
    bool here = text_starts(word, "./");
    word += here ? 2 : 0;
    const char *name = text_slice(word, strcspn(word, "/")), *dot = strrchr(name, '.');
    bool file_like = here || strchr(word, '/') || (dot && isalpha((unsigned char)dot[1]));
    return file_like && *name && !strpbrk(name, "$`~\"'\\ \t\n=:") ? name : NULL;
}

/* The wrapper would copy these back over what the shell had written to them meanwhile. */
static Strings written_by_shell(const Script *script) {
    Strings names = {0};
    LIST_EACH (command, script->commands) {
        Words targets = command->outputs;
        if (text_equal(command_name(command), "tee"))
            targets = (Words){command->words.items + 1, command->words.count - 1};
        LIST_EACH (target, targets) {
            const char *name = local_name(text_format("./%s", target->text));
            if (!strchr("/-~", *target->text) && names.count < MOST_NAMES)
                LIST_ADD(&names, name ? name : "");
        }
    }
    return names;
}

typedef struct {
    Strings written, names;
    bool own_folder; /* the job has moved into a folder named for it, which holds just its files */
} Staging;

static void stage(Staging *staging, const char *name) {
    if (name && staging->names.count < MOST_NAMES && !strings_contain(staging->names, name))
        LIST_ADD(&staging->names, name);
}

/* Adds what the command needs, unless it could not work on copies. */
static bool stage_command(Staging *staging, const ShellCommand *command) {
    bool everything = staging->own_folder && !staging->written.count;
    if (text_equal(command_name(command), "exec") ||
        (!everything && command_own_code(command)->expands))
        return false;
    LIST_EACH (word, command->words) {
        const char *name = local_name(word->text);
        if (text_equal(name, "..") || (name && strings_contain(staging->written, name)))
            return false;
    }
    if (everything)
        stage(staging, "*");
    else
        LIST_EACH (word, command->words)
            stage(staging, text_ends(word->text, ".py") && !strchr(word->text, '/')
                               ? "*.py"
                               : local_name(word->text));
    return true;
}

/* Puts the wrapper before each of the user's programs, and returns the first of them. */
static const ShellCommand *wrap_commands(Port *port, Edits *edits, Staging *staging) {
    const ShellCommand *first = NULL;
    LIST_EACH (command, port->script.commands) {
        if (text_equal(command_name(command), "cd"))
            staging->own_folder = strstr(command_word(command, 1), "SLURM_JOB_ID") != NULL;
        if (command->substituted || !command_own_code(command))
            continue;
        if (!stage_command(staging, command)) {
            port_note(port, "'%.60s' does not go through %s, which could not copy its files",
                      command_line(command), port->to->wrapper);
            continue;
        }
        size_t index = text_equal(command_name(command), "time");
        index += text_equal(command_word(command, index), "-p");
        size_t at = command->words.items[index].span.start;
        edit_replace(edits, at, at, text_format("%s ", port->to->wrapper));
        first = first ? first : command;
    }
    return first;
}

void port_wrap(Port *port) {
    const Site *site = port->to;
    Script *script = &port->script;
    if (!site->wrapper || !wrapper_changes(port) || uses_wrapper(script, site->wrapper))
        return;
    if (reads_variables(script, site_wrapper_variables(site))) {
        port_note(port, "%s was not added, since the script has its own use for one of %s",
                  site->wrapper, site_value(site, "wrapper_variables"));
        return;
    }
    Edits wrapping = {0}, edits = {0};
    Staging staging = {.written = written_by_shell(script)};
    const ShellCommand *first = wrap_commands(port, &wrapping, &staging);
    if (!first)
        return;
    const char *inputs = text_join(staging.names, " ");
    Strings setup = site_values(site, "wrapper_setup");
    LIST_EACH (line, setup)
        edit_add_line(&edits, script, port_place_before(script, first),
                      text_replace(*line, "{inputs}", inputs));
    LIST_EACH (edit, wrapping)
        edit_replace(&edits, edit->start, edit->end, edit->text);
    if (!text_equal(inputs, "*"))
        port_note(port, "%s will copy %s: add any other file that the job reads", site->wrapper,
                  inputs);
    edits_apply(edits, script);
}
