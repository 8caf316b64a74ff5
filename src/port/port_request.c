#include "port/port_request.h"

#include <string.h>

#include "script/gpus.h"
#include "site/site_options.h"

Request request_start(Port *port, Directives typed, bool in_header, bool cpu_job) {
    Request request = {port, typed, {0}, in_header, cpu_job};
    LIST_EACH (directive, typed)
        LIST_ADD(&request.now, *directive);
    return request;
}

Directive *request_find(const Request *request, const char *option) {
    const Directive *found = directives_find(request->now, option);
    return found ? request->now.items + (found - request->now.items) : NULL;
}

void request_add(Request *request, const char *option, const char *value) {
    if (request->in_header)
        LIST_ADD(&request->now, (Directive){.option = option, .value = value});
}

void request_delete(Directive *directive) {
    directive->option = "";
}

void request_note_left(const Request *request, const Directive *directive) {
    if (!request->port->same_cluster)
        port_note(request->port,
                  "--%s=%.80s was left as it is: check that it means something on %s",
                  directive->option, directive->value, request->port->to->name);
}

void request_set(Request *request, Directive *directive, const char *value) {
    if (strpbrk(directive->value, "$`"))
        request_note_left(request, directive);
    else
        directive->value = value;
}

/* Keeps the option's spelling and quotes, where they suit the new value. */
static void write_change(Edits *edits, const Script *script, const Directive *old,
                         const Directive *new) {
    const char *typed = script_text(script, old->span);
    size_t end = strlen(typed), length = strlen(old->value);
    bool quoted = strchr("\"'", typed[end - 1]);
    end -= quoted;
    bool plain = text_equal(text_shell_word(old->value), old->value);
    if (text_equal(old->option, new->option) && plain && *new->value && length <= end &&
        !strncmp(typed + end - length, old->value, length))
        edit_replace(edits, old->span.start + end - length, old->span.start + end,
                     quoted ? new->value : text_shell_word(new->value));
    else
        edit_replace(edits, old->span.start, old->span.end, option_typed(new));
}

/* A directive's line goes too, unless another option stays on it. */
static void write_deletions(const Request *request, Edits *edits) {
    const Directive *all = request->now.items;
    for (size_t first = 0, end = 0; first < request->typed.count; first = end) {
        bool whole_line = request->in_header;
        for (; end < request->typed.count && all[end].span.line == all[first].span.line; end++)
            whole_line &= !*all[end].option;
        for (size_t i = first; i < end; i++)
            if (!*all[i].option)
                (whole_line ? edit_delete_lines : edit_delete_word)(edits, &request->port->script,
                                                                    all[i].span);
    }
}

/* The partition goes above the GPU request, and the others below it. */
static size_t place_for(const Request *request, const char *option) {
    const Script *script = &request->port->script;
    const Directive *beside = gpus_asked(request->typed).directive;
    if (beside && text_equal(option, "partition"))
        return script_line(script, beside->span).start;
    beside = beside ? beside : directives_find(request->typed, "partition");
    if (beside || request->typed.count)
        return script_next_line(script, (beside ? beside : request->typed.items)->span.end);
    return script->interpreter ? script_next_line(script, 0) : script->lines.items[0].start;
}

void request_write(const Request *request, Edits *edits) {
    const Port *port = request->port;
    write_deletions(request, edits);
    for (size_t i = 0; i < request->now.count; i++) {
        const Directive *new = &request->now.items[i];
        if (!*new->option)
            continue;
        if (i >= request->typed.count) {
            const char *remark =
                port->skeleton && text_equal(new->option, "gres")
                    ? " # only the last --gres counts: add any other here, after a comma"
                    : "";
            edit_add_line(edits, &port->script, place_for(request, new->option),
                          text_format("#SBATCH %s%s", option_typed(new), remark));
            continue;
        }
        const Directive *old = &request->typed.items[i];
        if (!text_equal(old->option, new->option) || !text_equal(old->value, new->value))
            write_change(edits, &port->script, old, new);
    }
}
