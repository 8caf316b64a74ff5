/* Keeping the launchers in step with a request whose GPUs were lowered. */
#include <string.h>

#include "port/port_steps.h"
#include "script/gpus.h"
#include "script/launchers.h"

/* The number is at the end of its word, or just before a closing quote. */
static void lower(Port *port, Edits *edits, const Launcher *launcher, const LaunchCount *count,
                  long nodes) {
    const char *old = text_format("%ld", port->fewer.old * nodes);
    const char *word = script_text(&port->script, count->word.span);
    size_t length = strlen(word) - (text_ends(word, "\"") || text_ends(word, "'"));
    if (count->number != port->fewer.old * nodes || !text_ends(text_slice(word, length), old))
        return;
    size_t end = count->word.span.start + length;
    edit_replace(edits, end - strlen(old), end, text_format("%ld", port->fewer.new *nodes));
    port_note(port, "%s now has %s %ld, not %s, so that it still matches the GPUs", launcher->name,
              count->option, port->fewer.new *nodes, old);
}

void port_launchers(Port *port) {
    if (!port->fewer.old)
        return;
    Edits edits = {0};
    Launchers launchers = script_launchers(&port->script);
    long tasks = tasks_asked(port->script.directives);
    LIST_EACH (launcher, launchers) {
        /* MPI's ranks may share GPUs, so theirs change only if the job's tasks no longer suffice.
         */
        if (!launcher->gpu_each && tasks >= port->fewer.old * port->fewer.nodes)
            continue;
        lower(port, &edits, launcher, &launcher->per_node, 1);
        lower(port, &edits, launcher, &launcher->total, port->fewer.nodes);
    }
    edits_apply(edits, &port->script);
    port_note(port, "if the program or its settings count on %ld GPUs in a node, make that %ld",
              port->fewer.old, port->fewer.new);
}
