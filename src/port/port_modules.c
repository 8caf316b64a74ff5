/* Porting the module preamble, the CUDA module and the Python environment. */
#include <string.h>

#include "port/port_steps.h"
#include "script/commands.h"
#include "script/purge.h"

static bool *command_marks(const Script *script) {
    return pool_alloc(script->commands.count + 1);
}

/* The values of a key at every site that the script may have come from. */
static Strings known_values(const Port *port, const char *key) {
    Strings values = {0};
    LIST_EACH (site, port->sources)
        strings_add_all(&values, site_values(*site, key).items);
    return values;
}

/* Whether it sets the environment up, so that a purge after it could undo that. */
static bool sets_up(const ShellCommand *command) {
    Words settings = command_settings(command);
    LIST_EACH (setting, settings)
        if (setting_names(setting, "PATH") || setting_names(setting, "LD_LIBRARY_PATH"))
            return true;
    return command_sources_unknown(command) ||
           among(command_name(command), "conda mamba micromamba spack");
}

/* The first command that needs the modules, or just the first that may need CUDA's. */
static const ShellCommand *first_user(const Script *script, bool of_cuda) {
    LIST_EACH (command, script->commands)
        if (among(command_tool(command), "nvcc make cmake") ||
            text_starts(command_word(command, command_program(command)), "./") ||
            (!of_cuda &&
             (command_module(command).action || command_own_code(command) || sets_up(command))))
            return command;
    return NULL;
}

/* Whether a module is one that a step replaces. */
typedef bool ModuleTest(const Port *port, const char *module);

/* Gives such modules another name, or takes them out if `replacement` is NULL. Returns whether
 * there were any. */
static bool replace_modules(Port *port, ModuleTest *test, const char *replacement) {
    const Script *script = &port->script;
    Edits edits = {0};
    bool *doomed = command_marks(script), found = false;
    LIST_EACH (command, script->commands) {
        ModuleCommand module = command_module(command);
        Spans spans = {0};
        LIST_EACH (name, module.names)
            if (module.action <= MODULE_SWAP && !name->expands && !is_placeholder(name->text) &&
                test(port, name->text))
                LIST_ADD(&spans, name->span);
        found |= spans.count > 0;
        if (spans.count && !replacement && spans.count == module.names.count)
            doomed[command - script->commands.items] = true;
        else
            LIST_EACH (span, spans)
                replacement ? edit_replace(&edits, span->start, span->end, replacement)
                            : edit_delete_word(&edits, script, *span);
    }
    port_delete_commands(&edits, script, doomed);
    edits_apply(edits, &port->script);
    return found;
}

static const ShellCommand *find_load(const Script *script, const char *wanted) {
    LIST_EACH (command, script->commands) {
        ModuleCommand module = command_module(command);
        LIST_EACH (name, module.names)
            if (module.action <= MODULE_TRY && text_equal(name->text, wanted))
                return command;
    }
    return NULL;
}

static bool is_origins_cuda(const Port *port, const char *module) {
    return text_equal(module, port->from->cuda_module);
}

static bool is_any_cuda(const Port *port, const char *module) {
    return !port->same_cluster && module_is_cuda(module);
}

static bool is_python(const Port *port, const char *module) {
    PoolMark mark = pool_mark();
    bool is = strings_contain(known_values(port, "python_module"), module) ||
              (!port->same_cluster && port->to->python_module &&
               among(text_lower(module_family(module)),
                     "anaconda anaconda3 miniconda miniconda3 miniforge miniforge3 conda"));
    pool_release(mark);
    return is;
}

/* A line of the new site's preamble, and the command that the script already has for it. */
typedef struct {
    const char *line, *spelling;
    const ShellCommand *present;
} Step;

typedef LIST(Step) Steps;

static Steps steps_of(Strings lines) {
    Steps steps = {0};
    LIST_EACH (line, lines)
        LIST_ADD(&steps, (Step){*line, port_only_command(*line), NULL});
    return steps;
}

static Step *find_step(Steps steps, const char *spelling) {
    LIST_EACH (step, steps)
        if (text_equal(step->spelling, spelling))
            return step;
    return NULL;
}

/* Whether a job needs the preamble even if it never resets its modules. */
static bool is_required(Steps steps) {
    LIST_EACH (step, steps)
        if (!step->spelling || text_starts(step->spelling, "module load") ||
            text_starts(step->spelling, "module use") || text_starts(step->spelling, "source"))
            return true;
    return false;
}

/* Each missing line goes after the nearest one above it that is there, else before the first. */
static void add_missing_steps(Edits *edits, const Script *script, Steps steps) {
    const ShellCommand *anchor = NULL;
    LIST_EACH (step, steps)
        anchor = anchor ? anchor : step->present;
    bool after = false;
    LIST_EACH (step, steps) {
        after |= step->present != NULL;
        anchor = step->present ? step->present : anchor;
        if (!step->present && anchor)
            port_add_beside(edits, script, anchor, step->line, after);
    }
}

static bool uses_modules(const Script *script) {
    LIST_EACH (command, script->commands)
        if (command_module(command).action)
            return true;
    return false;
}

/* Deletes old lines of several commands, which are known only by their text. */
static void delete_compound_lines(Edits *edits, const Script *script, Steps old) {
    Strings lines = {0};
    LIST_EACH (step, old)
        if (!step->spelling)
            LIST_ADD(&lines, step->line);
    Spans found = port_find_lines(script, lines);
    LIST_EACH (line, found)
        edit_delete_lines(edits, script, *line);
}

void port_preamble(Port *port) {
    if (!port_changes(port, "module_setup"))
        return;
    const Script *script = &port->script;
    Strings old_lines = known_values(port, "module_setup");
    strings_add_all(&old_lines, known_values(port, "cpu_module_setup").items);
    Steps old = steps_of(old_lines);
    Steps new = steps_of(port_values(port, port->to, "module_setup"));
    Edits edits = {0};
    bool *doomed = command_marks(script), any_kept = false, any_doomed = false;
    LIST_EACH (command, script->commands) {
        PoolMark mark = pool_mark();
        const char *spelling = port_spelling(command);
        Step *kept = find_step(new, spelling);
        if (kept && !kept->present)
            kept->present = command;
        any_kept |= kept != NULL;
        if (!kept &&
            (find_step(old, spelling) || (!port->to->has_slurm && command_module(command).action)))
            any_doomed = doomed[command - script->commands.items] = true;
        pool_release(mark);
    }
    const ShellCommand *user = first_user(script, false);
    if (any_kept)
        add_missing_steps(&edits, script, new);
    else if (user && (any_doomed || is_required(new) || !uses_modules(script)))
        LIST_EACH (step, new)
            edit_add_line(&edits, script, port_place_before(script, user), step->line);
    delete_compound_lines(&edits, script, old);
    port_delete_commands(&edits, script, doomed);
    edits_apply(edits, &port->script);
}

/* For a script from a site where CUDA needs no module of its own. */
static void add_cuda(Port *port) {
    const Script *script = &port->script;
    const ShellCommand *builder = first_user(script, true), *last_setup = NULL;
    if (!builder || port->cpu_job)
        return;
    Steps setup = steps_of(port->to->module_setup);
    for (const ShellCommand *command = script->commands.items; command < builder; command++)
        last_setup = find_step(setup, port_spelling(command)) ? command : last_setup;
    const char *line = text_format("module load %s", port->to->cuda_module);
    Edits edits = {0};
    if (last_setup)
        port_add_beside(&edits, script, last_setup, line, true);
    else
        edit_add_line(&edits, script, port_place_before(script, builder), line);
    edits_apply(edits, &port->script);
}

static void note_other_modules(Port *port) {
    Strings known = site_modules(port->to);
    LIST_EACH (command, port->script.commands) {
        ModuleCommand module = command_module(command);
        LIST_EACH (name, module.names)
            if (module.action == MODULE_LOAD && !strings_contain(known, name->text))
                port_note(port, "the module %s was left as it is: check that %s has it", name->text,
                          port->to->name);
        const char *file = command_word(command, 1);
        if (among(command_name(command), "source .") && *file == '/' &&
            command_sources_unknown(command))
            port_note(port, "%.100s is still read: check that it is there on %s, and suits it",
                      file, port->to->name);
    }
}

void port_purges_off(Port *port) {
    port->was_forgiven = purges_unforgive(&port->script);
}

void port_cuda(Port *port) {
    const char *cuda = port->to->cuda_module;
    if (port_changes(port, "cuda_module") && !replace_modules(port, is_origins_cuda, cuda) &&
        !replace_modules(port, is_any_cuda, cuda) && cuda && !port->from->cuda_module)
        add_cuda(port);
    if (!port->same_cluster)
        note_other_modules(port);
}

void port_purges_on(Port *port) {
    if (port->was_forgiven || (!port->same_cluster && script_stops_at_errors(&port->script)))
        purges_forgive(&port->script);
}

static bool enters_an_environment(const Script *script) {
    LIST_EACH (command, script->commands)
        if (strstr(command_line(command), "activate"))
            return true;
    return false;
}

/* The script's own environment, or the packages of the old module, do not move with it. */
static void note_python(Port *port, bool had_module, bool had_setup) {
    const Site *site = port->to;
    LIST_EACH (command, port->script.commands) {
        bool uses_conda = among(command_name(command), "conda mamba") ||
                          (among(command_name(command), "source .") &&
                           text_equal(command_word(command, 1), "activate"));
        if (!uses_conda || strstr(text_join(site->python_setup, "\n"), command_line(command)))
            continue;
        if (had_module && !site->python_module)
            port_note(port,
                      "'%.60s' needs conda, whose module was taken out since the file of %s "
                      "names none: load one there before that line ('module avail conda')",
                      command_line(command), site->name);
        if (strstr(command_line(command), "activate"))
            port_note(port, "make the environment of '%.60s' on %s", command_line(command),
                      site->name);
        had_setup = true;
    }
    if (had_module && !had_setup && !site->python_module)
        port_note(port,
                  "the Python module was taken out, since the file of %s names none: check "
                  "that the Python there has the job's packages",
                  site->name);
}

/* Puts the new site's lines where the first of the old ones was. */
static void replace_environment(Port *port, Spans old, bool needs_module) {
    const Script *script = &port->script;
    Edits edits = {0};
    Strings lines = {0};
    if (needs_module)
        LIST_ADD(&lines, text_format("module load %s", port->to->python_module));
    strings_add_all(&lines, port->to->python_setup.items);
    const char *indent = port_indent(script, old.items[0]);
    if (!lines.count && *indent) /* It may be all that an `if` holds. */
        LIST_ADD(&lines, "true");
    LIST_EACH (line, lines)
        edit_add_line(&edits, script, old.items[0].start, text_format("%s%s", indent, *line));
    LIST_EACH (line, old)
        edit_delete_lines(&edits, script, *line);
    edits_apply(edits, &port->script);
}

void port_python(Port *port) {
    const char *module = port->to->python_module;
    if (!port_changes(port, "python_module") && !port_changes(port, "python_setup"))
        return;
    bool had_module = replace_modules(port, is_python, module);
    Spans old = port_find_lines(&port->script, known_values(port, "python_setup"));
    const ShellCommand *load = find_load(&port->script, module);
    if (old.count) {
        replace_environment(port, old, module && !had_module && !port->from->python_module);
    } else if (load && *port->from->name && !port->from->python_setup.count &&
               !enters_an_environment(&port->script)) {
        Edits edits = {0};
        LIST_EACH (line, port->to->python_setup)
            port_add_beside(&edits, &port->script, load, *line, true);
        edits_apply(edits, &port->script);
    }
    if (!port->same_cluster)
        note_python(port, had_module, old.count > 0);
}
