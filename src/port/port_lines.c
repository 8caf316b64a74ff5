/* Finding, adding and removing a site's shell lines without disturbing those around them. */
#include <string.h>

#include "port/port_steps.h"
#include "script/commands.h"
#include "script/purge.h"

static bool line_fits(const char *line, const char *model) {
    const char *gap = strstr(model, "{inputs}");
    if (!gap)
        return text_equal(line, model);
    return !strncmp(line, model, gap - model) && text_ends(line, gap + strlen("{inputs}"));
}

Spans port_find_lines(const Script *script, Strings lines) {
    /* The text of a here-document or a long quotation is neither a command nor a comment. */
    bool *is_shell = pool_alloc(script->lines.count + 1);
    LIST_EACH (command, script->commands)
        is_shell[command->span.line] = true;
    LIST_EACH (comment, script->comments)
        is_shell[comment->line] = true;
    Spans found = {0};
    LIST_EACH (line, script->lines) {
        PoolMark mark = pool_mark();
        const char *text = is_shell[line->line] ? text_trim(script_text(script, *line)) : "";
        bool fits = false;
        LIST_EACH (model, lines)
            fits |= line_fits(text, *model);
        pool_release(mark);
        if (fits)
            LIST_ADD(&found, *line);
    }
    return found;
}

const char *port_spelling(const ShellCommand *command) {
    ModuleCommand module = command_module(command);
    if (module.action == MODULE_PURGE)
        return "module purge";
    if (module.action == MODULE_LOAD && module.names.count == 1)
        return text_format("module load %s", module.names.items[0].text);
    const char *line = command_line(command);
    return text_starts(line, ". ") ? text_format("source%s", line + 1) : line;
}

static Script parse_line(const char *line) {
    Script script;
    script_parse("", line, strlen(line), &script);
    return script;
}

const char *port_only_command(const char *line) {
    Script script = parse_line(line);
    purges_unforgive(&script);
    return script.commands.count == 1 ? port_spelling(script.commands.items) : NULL;
}

/* Whether just && or ; lies between a command and the next, on one line. */
static bool chained(const Script *script, const ShellCommand *first) {
    const ShellCommand *second = first + 1;
    if (second == script->commands.items + script->commands.count ||
        second->span.start < first->span.end)
        return false;
    const char *between = script_text(script, (Span){first->span.end, second->span.start, 0});
    return !strchr(between, '\n') && among(text_trim(between), "&& ;");
}

/* Deletes the commands from `first` to `last`, which are chained. */
static void delete_run(Edits *edits, const Script *script, const ShellCommand *first,
                       const ShellCommand *last) {
    Span span = {first->span.start, last->span.end, first->span.line};
    bool needed = first->depth || among(first->before, "&& || |");
    if (first > script->commands.items && chained(script, first - 1))
        edit_replace(edits, first[-1].span.end, span.end, "");
    else if (chained(script, last) && !among(first->before, "|| |"))
        edit_replace(edits, span.start, last[1].span.start, "");
    else if (!needed && script_stands_alone(script, span))
        edit_delete_lines(edits, script, span);
    else
        edit_replace(edits, span.start, span.end, "true");
}

void port_delete_commands(Edits *edits, const Script *script, const bool *doomed) {
    const ShellCommand *commands = script->commands.items;
    for (size_t first = 0; first < script->commands.count; first++) {
        if (!doomed[first])
            continue;
        size_t last = first;
        while (chained(script, &commands[last]) && doomed[last + 1])
            last++;
        delete_run(edits, script, &commands[first], &commands[last]);
        first = last;
    }
}

const char *port_indent(const Script *script, Span span) {
    const char *line = script->text + script_line(script, span).start;
    return text_slice(line, strspn(line, " \t"));
}

void port_add_beside(Edits *edits, const Script *script, const ShellCommand *command,
                     const char *line, bool after) {
    Span span = command->span;
    if (script_stands_alone(script, span) && !among(command->before, "&& || |")) {
        size_t at = after ? script_next_line(script, span.end) : script_line(script, span).start;
        edit_add_line(edits, script, at, text_format("%s%s", port_indent(script, span), line));
        return;
    }
    Script added = parse_line(line);
    if (!added.commands.count)
        return;
    const char *text =
        added.comments.count ? text_trim(text_slice(line, added.comments.items[0].start)) : line;
    if (added.commands.count > 1)
        text = text_format("{ %s; }", text);
    size_t at = after ? span.end : span.start;
    edit_replace(edits, at, at, text_format(after ? " && %s" : "%s && ", text));
}

size_t port_place_before(const Script *script, const ShellCommand *command) {
    const Span *line = &script->lines.items[script_span(script, command->statement, 0).line - 1];
    while (line->line > 2 && text_starts(script->text + line[-1].start, "# "))
        line--;
    return line->start;
}
