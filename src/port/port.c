#include "port/port.h"

#include <string.h>

#include "port/port_steps.h"
#include "script/commands.h"

Problem port_script(const Script *script, const Site *from, const Site *to, Ported *ported) {
    if (memchr(script->text, '\0', script->size))
        return text_format("%s is not plain text (UTF-16, perhaps); save it as UTF-8",
                           script->path);
    Sites known;
    TRY(site_list(&known));
    Port port = {.from = from, .to = to};
    script_parse(script->path, script->text, script->size, &port.script);
    port_origin(&port, known);
    LIST_ADD(&port.sources, port.from);
    if (!port.same_cluster)
        LIST_EACH (site, known)
            LIST_ADD(&port.sources, *site);
    if (among(script->interpreter, "csh tcsh") && !port.same_cluster)
        port_note(&port, "a site's lines are for Bash: rewrite any that were added for %s",
                  script->interpreter);

    port_directives(&port);
    port_unwrap(&port);
    port_python(&port);
    port_modules(&port);
    port_wrap(&port);
    *ported = (Ported){port.script.text, port.script.size, port.notes};
    return NULL;
}
