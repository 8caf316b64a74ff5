#include "script/purge.h"

#include "base/pattern.h"
#include "script/commands.h"
#include "script/edits.h"

static bool is_purge(const ShellCommand *command) {
    return command_module(command).action == MODULE_PURGE;
}

void purges_forgive(Script *script) {
    Edits edits = {0};
    LIST_EACH (command, script->commands)
        if (is_purge(command) && !command->condition && !among(command->after, "|| | &"))
            edit_replace(&edits, command->span.end, command->span.end, " || true");
    edits_apply(edits, script);
}

bool purges_unforgive(Script *script) {
    Edits edits = {0};
    for (size_t i = 1; i < script->commands.count; i++) {
        const ShellCommand *next = &script->commands.items[i], *purge = next - 1;
        if (is_purge(purge) && among(command_line(next), "true :") &&
            text_equal(text_trim(script_text(script, (Span){purge->span.end, next->span.start, 0})),
                       "||"))
            edit_replace(&edits, purge->span.end, next->span.end, "");
    }
    edits_apply(edits, script);
    return edits.count > 0;
}

bool script_stops_at_errors(const Script *script) {
    LIST_EACH (command, script->commands)
        if (text_equal(command_name(command), "set") &&
            pattern_find(" -[a-z]*(e|o errexit)", command_line(command), NULL))
            return true;
    return script->interpreter &&
           pattern_find(" -[a-z]*e", script_text(script, script->lines.items[0]), NULL);
}
