#include "port/port.h"

#include <string.h>

#include "lint/lint.h"
#include "port/port_steps.h"
#include "script/commands.h"
#include "script/gpus.h"

static bool has_flavours(const Script *script, const Site *site) {
    LIST_EACH (directive, script->directives) {
        Resources resources = resources_of(directive);
        LIST_EACH (resource, resources)
            if (resource->flavour && !flavour_find(site->flavours, resource->flavour))
                return false;
    }
    return true;
}

/* Whether its CUDA modules are the site's: that very one if `exactly`, else any version of it. */
static bool has_modules(const Script *script, const Site *site, bool exactly) {
    const char *own = site->cuda_module ? site->cuda_module : "";
    LIST_EACH (command, script->commands) {
        ModuleCommand module = command_module(command);
        if (module.action && !site->has_slurm)
            return false;
        LIST_EACH (name, module.names)
            if (module_is_cuda(name->text) &&
                !(exactly ? text_equal(name->text, own)
                          : text_equal(module_family(name->text), module_family(own))))
                return false;
    }
    return true;
}

/* Whether the script could have been written for the site. */
static bool resembles(const Port *port, const Site *site) {
    const char *partition = script_value(&port->script, "partition");
    return (text_equal(partition, site->partition) ||
            (partition && text_equal(partition, site->cpu_partition))) &&
           has_flavours(&port->script, site) && has_modules(&port->script, site, false);
}

/* Whether it also has all that the site asks of a script. */
static bool suits(const Port *port, const Site *site) {
    for (const char *const *key = WORDS("partition", "account", "reservation", "qos"); *key;
         key++) {
        const char *wanted = site_value(site, port_key(port, site, *key));
        const char *given = script_value(&port->script, *key);
        if (wanted && !(given && is_placeholder(wanted)) && !text_equal(wanted, given))
            return false;
    }
    return resembles(port, site) && has_modules(&port->script, site, true);
}

static const Site *guess_origin(const Port *port, Sites known) {
    static const Site elsewhere = {.name = ""};
    if (suits(port, port->to))
        return port->to;
    LIST_EACH (site, known)
        if (resembles(port, *site))
            return *site;
    return &elsewhere;
}

static bool has_todo(const Script *script) {
    LIST_EACH (comment, script->comments)
        if (strstr(script_text(script, *comment), "TODO"))
            return true;
    return false;
}

/* A request that is mistyped, or cannot be read at all, is still a request. */
static bool mentions_gpus(Script script) {
    lint_mend(&script);
    LIST_EACH (directive, script.directives) {
        Resources resources = resources_of(directive);
        LIST_EACH (resource, resources)
            if (!resource->valid || (resource->is_gpu && resource->count))
                return true;
    }
    return script_gpus(&script) || script_shares_gpu(&script);
}

Problem port_script(const Script *script, const Site *from, const Site *to, Ported *ported) {
    if (memchr(script->text, '\0', script->size))
        return text_format("%s is not plain text (UTF-16, perhaps); save it as UTF-8",
                           script->path);
    Sites known;
    TRY(site_list(&known));
    Port port = {.to = to};
    script_parse(script->path, script->text, script->size, &port.script);
    port.cpu_job = !mentions_gpus(port.script);
    port.from = from ? from : guess_origin(&port, known);
    port.same_cluster = text_equal(port.from->name, to->name);
    LIST_ADD(&port.sources, port.from);
    if (!port.same_cluster)
        LIST_EACH (site, known)
            LIST_ADD(&port.sources, *site);
    port.skeleton = port.cpu_job && has_todo(&port.script) &&
                    !port_is_other_partition(&port, script_value(&port.script, "partition"));
    port.cpu_job &= !port.skeleton;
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
