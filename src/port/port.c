#include "port/port.h"

#include <string.h>

#include "port/port_steps.h"

static void (*const steps[])(Port *port) = {
    port_origin,     port_directives, port_launchers, port_unwrap,    port_python,
    port_purges_off, port_preamble,   port_cuda,      port_purges_on, port_wrap,
};

/* A script that has been read takes many times its size. So a step that changes it leaves just the
 * text, to be read again, and any other leaves nothing. `read` is the mark from before that. */
static void take_step(Port *port, void (*step)(Port *port), PoolMark read) {
    Script *script = &port->script;
    if (!script->lines.count)
        script_parse("", script->text, script->size, script);
    PoolMark mark = pool_mark();
    const char *before = script->text;
    step(port);
    if (script->text == before)
        pool_release(mark);
    else
        *script = (Script){.text = pool_release_all_but(read, script->text, script->size + 1),
                           .size = script->size};
}

Problem port_script(const Script *script, const Site *from, const Site *to, Ported *ported) {
    if (memchr(script->text, '\0', script->size))
        return text_format("%s is not plain text (UTF-16, perhaps); save it as UTF-8",
                           script->path);
    Port port = {.script = {.text = script->text, .size = script->size}, .from = from, .to = to};
    TRY(site_list(&port.known));
    port.sources.items = pool_alloc((port.known.count + 1) * sizeof(const Site *));
    PoolMark read = pool_mark();
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        take_step(&port, steps[i], read);
    *ported = (Ported){
        pool_release_all_but(read, port.script.text, port.script.size + 1), port.script.size, {0}};
    for (size_t i = 0; i < port.note_count; i++)
        LIST_ADD(&ported->notes, text_copy(port.notes[i]));
    return NULL;
}
