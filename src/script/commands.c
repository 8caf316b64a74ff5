#include "script/commands.h"

#include <ctype.h>
#include <string.h>

#include "script/shell_reader.h"

static const char launchers[] =
    "srun mpirun mpiexec time env exec timeout nice nohup stdbuf taskset numactl job-nanny "
    "compute-sanitizer cuda-memcheck ncu nsys nvprof cuda-gdb";

/* Launchers' options whose value, in the next word, could be taken for the program. */
static const char valued_options[] =
    "-o -e -p -J -A -D -w -k -t -s -x -f --output --error --export --log-file --tool --set --section "
    "--metrics --kernel-name --partition --gres --clock-control -ex";

static const struct {
    const char *verbs;
    ModuleAction action;
} module_verbs[] = {
    {"load add", MODULE_LOAD},
    {"try-load try-add load-any", MODULE_TRY},
    {"unload rm del delete remove", MODULE_UNLOAD},
    {"swap sw switch", MODULE_SWAP},
    {"purge", MODULE_PURGE},
    {"reset restore r", MODULE_RESTORE},
    {"use unuse", MODULE_USE},
    {"avail av list li spider show display whatis help keyword key overview ov is-loaded is-avail "
     "save s savelist describe update refresh",
     MODULE_QUERY},
};

const char *command_word(const ShellCommand *command, size_t index) {
    return index < command->words.count ? command->words.items[index].text : "";
}

const char *command_name(const ShellCommand *command) {
    return command_word(command, 0);
}

const char *command_line(const ShellCommand *command) {
    Strings parts = {0};
    LIST_EACH (word, command->assignments)
        LIST_ADD(&parts, word->text);
    LIST_EACH (word, command->words)
        LIST_ADD(&parts, word->text);
    LIST_EACH (word, command->outputs)
        strings_add_all(&parts, WORDS(">", word->text));
    return text_join(parts, " ");
}

/* Unlike path_name, it copies nothing, and gives "" for "". */
static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

Strings script_command_lines(const Script *script) {
    Strings lines = {0};
    LIST_EACH (command, script->commands)
        LIST_ADD(&lines, command_line(command));
    return lines;
}

size_t command_program(const ShellCommand *command) {
    size_t launcher = 0;
    if (!among(last_part(command_name(command)), launchers))
        return 0;
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command_word(command, i), *previous = command_word(command, i - 1);
        bool is_value = (among(previous, valued_options) &&
                         !text_equal(command_word(command, launcher), "time")) ||
                        (*previous == '-' && *word == '$' && !strchr(previous, '='));
        if (among(last_part(word), launchers))
            launcher = i;
        else if (!is_value && *word != '-' && !isdigit((unsigned char)*word) &&
                 !strchr(word, '=') && !among(word, "profile :"))
            return i;
    }
    return launcher;
}

const char *command_tool(const ShellCommand *command) {
    return last_part(command_word(command, command_program(command)));
}

const Word *command_own_code(const ShellCommand *command) {
    size_t program = command_program(command);
    const char *tool = command_tool(command);
    bool python = text_starts(tool, "python") || text_equal(tool, "torchrun");
    bool shell = among(tool, "bash sh");
    if (!python && !shell)
        return text_starts(command_word(command, program), "./") ? &command->words.items[program]
                                                                 : NULL;
    for (size_t i = program + 1; i < command->words.count; i++)
        if (text_ends(command_word(command, i), python ? ".py" : ".sh"))
            return &command->words.items[i];
    return NULL;
}

const Word *command_wrapper(const ShellCommand *command, const char *wrapper) {
    for (size_t i = 0, last = command_program(command); i <= last && i + 1 < command->words.count;
         i++)
        if (text_equal(last_part(command_word(command, i)), wrapper))
            return &command->words.items[i];
    return NULL;
}

Words command_settings(const ShellCommand *command) {
    Words settings = {0};
    LIST_EACH (word, command->assignments)
        LIST_ADD(&settings, *word);
    bool declares = among(command_name(command), "export declare typeset readonly local");
    size_t end = declares ? command->words.count : command_program(command);
    for (size_t i = 1; i < end; i++)
        if (*command_word(command, i) != '-' && (declares || strchr(command_word(command, i), '=')))
            LIST_ADD(&settings, command->words.items[i]);
    return settings;
}

bool setting_names(const Word *setting, const char *variable) {
    return text_starts(setting->text, variable) && strcspn(setting->text, "+=") == strlen(variable);
}

/* Not so for `|| exit 1`, with or without a message before it. */
bool command_may_fail(const ShellCommand *command) {
    if (!text_equal(command->after, "||"))
        return command->condition;
    const ShellCommand *next = command + 1;
    while (among(command_name(next), "echo printf") && next->depth > command->depth)
        next++;
    return !among(command_name(next), "exit die");
}

bool command_is_guarded(const ShellCommand *command) {
    return command->optional || command_may_fail(command);
}

bool command_sources_unknown(const ShellCommand *command) {
    const char *file = command_word(command, 1);
    return among(command_name(command), "source . eval") && !text_ends(file, "/modules.sh") &&
           !text_ends(file, "/lmod.sh") && !text_ends(file, "/init/bash");
}

static ModuleAction verb_action(const char *verb) {
    for (size_t i = 0; i < COUNT_OF(module_verbs); i++)
        if (among(verb, module_verbs[i].verbs))
            return module_verbs[i].action;
    return MODULE_NONE;
}

ModuleCommand command_module(const ShellCommand *command) {
    ModuleCommand module = {0};
    bool shorthand = text_equal(command_name(command), "ml");
    if (!shorthand && !text_equal(command_name(command), "module"))
        return module;
    for (size_t i = 1; i < command->words.count; i++) {
        const char *word = command_word(command, i);
        if (*word == '-' && (!shorthand || word[1] == '-' || strlen(word) <= 2))
            continue;
        if (!module.action && (module.action = verb_action(word)))
            continue;
        if (!module.action)
            module.action = shorthand ? MODULE_LOAD : MODULE_QUERY;
        LIST_ADD(&module.names, command->words.items[i]);
    }
    if (!module.action)
        module.action = MODULE_QUERY;
    return module;
}

const char *module_family(const char *module) {
    size_t length = 0;
    while (module[length] && !(module[length] == '/' && isdigit((unsigned char)module[length + 1])))
        length++;
    return text_slice(module, length);
}

bool module_is_cuda(const char *module) {
    if (!strcasestr(module, "cuda"))
        return false;
    Strings parts = text_split(text_lower(module_family(module)), "/");
    LIST_EACH (part, parts) {
        const char *name = *part + (text_starts(*part, "nvidia-") ? strlen("nvidia-") : 0);
        const char *rest = text_starts(name, "cuda") ? name + strlen("cuda") : "x";
        rest += strspn(rest, "-_.0123456789");
        if (!*rest || among(rest, "toolkit core"))
            return true;
    }
    return false;
}

/* Underscores between two words, as in resnet___adam, only join them. */
static bool has_ruled_blank(const char *text) {
    for (const char *at = text; (at = strstr(at, "___")); at += strspn(at, "_"))
        if (at == text || !isalnum((unsigned char)at[-1]) ||
            !isalnum((unsigned char)at[strspn(at, "_")]))
            return true;
    return false;
}

bool is_placeholder(const char *text) {
    for (const char *at = text; (at = strchr(at, '<')); at++)
        if (shell_gap_length(at))
            return true;
    if (strstr(text, "???") || has_ruled_blank(text) || strstr(text, "/path/to/") ||
        (strstr(text, "{{") && strstr(text, "}}")))
        return true;
    Strings parts = text_split(text, " =:/,-@");
    LIST_EACH (part, parts)
        if (among(*part,
                  "TODO FIXME CHANGEME CHANGE_ME REPLACE_ME FILL_IN YOUR PROJECT ... XXX XXXX "
                  "XXXXX XXXXXX changeme") ||
            text_starts(*part, "YOUR_") || text_starts(*part, "your_"))
            return true;
    return false;
}
