/* Lint rules for what stands in for a value: a variable, a ~ or a blank that nothing fills in. */
#include <ctype.h>
#include <string.h>

#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/options.h"
#include "script/shell_reader.h"

static bool has_variable(const char *value) {
    for (const char *at = value; (at = strchr(at, '$')); at++)
        if (isalnum((unsigned char)at[1]) || (at[1] && strchr("_{(", at[1])))
            return true;
    return strchr(value, '`') != NULL;
}

/* Slurm's own patterns for file names, in the place of the variables that people reach for. */
static const char *variable_fix(const Directive *directive) {
    static const char *const patterns[][2] = {
        {"SLURM_JOB_ID", "%j"},        {"SLURM_JOBID", "%j"},        {"SLURM_JOB_NAME", "%x"},
        {"SLURM_ARRAY_TASK_ID", "%a"}, {"SLURM_ARRAY_JOB_ID", "%A"}, {"USER", "%u"},
    };
    const char *value = directive->value;
    if (!among(directive->option, "output error input"))
        return text_format(
            "write the value out, or give it when you submit: sbatch --%s=\"%.60s\" ...",
            directive->option, value);
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        value =
            text_replace(text_replace(value, text_format("${%s}", patterns[i][0]), patterns[i][1]),
                         text_format("$%s", patterns[i][0]), patterns[i][1]);
    return has_variable(value)
               ? text_format("write the path in full, or a relative one: --%s=%%x-%%j.out",
                             directive->option)
               : text_format("write --%s=%.200s", directive->option, value);
}

static void check_literal(Lint *lint, const Directive *directive) {
    const char *value = directive->value;
    if (has_variable(value) && !among(directive->option, "comment wrap extra") &&
        !directive->origin)
        lint_directive(
            lint, directive,
            among(directive->option, "job-name mail-user") ? SEVERITY_WARNING : SEVERITY_ERROR,
            "variable-in-directive",
            text_format("no shell reads a directive, so Slurm takes %.60s letter for letter",
                        value),
            variable_fix(directive));
    if (*value == '~' &&
        among(directive->option, "output error input chdir export-file nodefile bbf container"))
        lint_directive(
            lint, directive, SEVERITY_ERROR, "tilde-in-directive",
            "no shell reads a directive, so Slurm looks for a folder that is called ~",
            text_format(
                "write the path in full, or a relative one such as --%s=%.60s", directive->option,
                strchr(value, '/') && strchr(value, '/')[1] ? strchr(value, '/') + 1 : "."));
}

void check_literals(Lint *lint, Directives component) {
    LIST_EACH (directive, component)
        if (strpbrk(directive->value, "$`~") &&
            directive == directives_find(component, directive->option))
            check_literal(lint, directive);
}

/* A job or its output can be called PROJECT-7, but an account cannot. */
static bool has_blank(const char *line) {
    if (strstr(line, "--comment"))
        return false;
    if (strchr(line, '[') &&
        pattern_find("(account|partition|time|user|name|-[AptJ])[= ]+\\[[[:alpha:]]", line, NULL))
        return true;
    if (pattern_find("[= :]<[^<>@]*>", line, NULL))
        return true;
    if (!is_placeholder(line))
        return false;
    return !pattern_find("^SBATCH( +(--(job-name|output|error)|-[Joe])[= ]+[^ ]+)+ *$", line,
                         NULL) ||
           is_placeholder(text_replace(text_replace(line, "PROJECT", ""), "your_", ""));
}

/* Outside quotes the shell takes a <blank> for redirections. Inside them it can be text, such as
 * "<pad>", unless it is a part of a path. */
static bool has_gap(const Script *script, const Word *word) {
    const char *start = script->text + word->span.start;
    char quote = 0;
    for (const char *at = start; at < script->text + word->span.end; at++) {
        if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = quote ? 0 : *at;
        else if (*at == '\\' || (*at == '$' && at[1] == '('))
            return false;
        else if (shell_gap_length(at) && (!quote || (at[-1] == '/' && !strchr(word->text, ' '))))
            return true;
    }
    return false;
}

static void check_gaps(Lint *lint, Words words) {
    LIST_EACH (word, words)
        if (has_gap(&lint->script, word))
            lint_error(lint, word->span.line, "unfilled-placeholder",
                       text_format("%.60s has a blank to fill in", word->text),
                       "put the real name in its place");
}

void check_placeholders(Lint *lint) {
    const Script *script = &lint->script;
    const char *help = site_value(lint->site, "account_help");
    Spans lines = directive_lines(script);
    LIST_EACH (line, lines) {
        const char *text = script_text(script, (Span){line->start + 1, line->end, 0});
        text = text_slice(text, strcspn(text, "#"));
        if (!has_blank(text))
            continue;
        bool account = help && (strstr(text, "--account") || strstr(text, " -A"));
        lint_error(lint, line->line, "unfilled-placeholder",
                   "this directive still has a blank to fill in",
                   text_format("put the real value in its place%s",
                               account ? text_format(" (%s)", help) : ""));
        lint->unreadable = true;
    }
    LIST_EACH (command, script->commands) {
        Words words = command_module(command).names;
        const Word *code = command_own_code(command);
        if (command->words.count)
            LIST_ADD(&words, command->words.items[command_program(command)]);
        LIST_EACH (word, command->words)
            if (word == code || text_equal(command_name(command), "cd"))
                LIST_ADD(&words, *word);
        LIST_EACH (word, words)
            if (!word->expands && is_placeholder(word->text))
                lint_error(lint, word->span.line, "unfilled-placeholder",
                           text_format("%.60s is a blank to fill in", word->text),
                           "put the real name in its place");
        check_gaps(lint, command->assignments);
        if (!among(command_name(command), "sed grep awk perl"))
            check_gaps(lint, command->words);
    }
}
