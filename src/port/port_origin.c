/* Working out which site a script was written for, and whether it is a job for GPUs. */
#include <string.h>

#include "base/pattern.h"
#include "lint/lint.h"
#include "port/port_steps.h"
#include "script/commands.h"
#include "script/gpus.h"
#include "site/site_options.h"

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

static bool has_items(const char *given, const char *wanted) {
    Strings items = text_split(wanted, ","), present = text_split(given ? given : "", ",");
    LIST_EACH (item, items)
        if (!strings_contain(present, *item))
            return false;
    return true;
}

/* Whether it also has all that the site asks of a script. That it names no partition shows
 * nothing, so it never suits a cluster that has none. */
static bool suits(const Port *port, const Site *site) {
    Directives options = site_options(site, !port->cpu_job);
    LIST_EACH (wanted, options) {
        const char *given = script_value(&port->script, wanted->option);
        if (!(given && is_placeholder(wanted->value)) && !text_equal(wanted->value, given) &&
            !(text_equal(wanted->option, "gres") && has_items(given, wanted->value)))
            return false;
    }
    const Directive *request = gpus_asked(port->script.directives).directive;
    const char *way = site_gpu_option(site).option;
    if (request ? !text_equal(way, "gres") && !text_equal(way, request->option)
                : site->gpu_required)
        return false;
    return (site->partition || !site->has_slurm) && resembles(port, site) &&
           has_modules(&port->script, site, true);
}

static const Site *guess_origin(const Port *port) {
    static const Site elsewhere = {.name = ""};
    if (suits(port, port->to))
        return port->to;
    LIST_EACH (site, port->known)
        if (resembles(port, *site))
            return *site;
    return &elsewhere;
}

/* A request that is mistyped, or cannot be read at all, is still a request. */
static bool mentions_gpus(Script script) {
    if (!script_gpus(&script))
        lint_mend(&script);
    LIST_EACH (directive, script.directives) {
        Resources resources = resources_of(directive);
        LIST_EACH (resource, resources)
            if (!resource->valid || (resource->is_gpu && resource->count))
                return true;
    }
    return script_gpus(&script) || script_shares_gpu(&script);
}

Span port_forced_remark(const Script *script) {
    LIST_EACH (comment, script->comments)
        if (comment->start < script->header_end &&
            text_starts(script->text + comment->start, FORCED_REMARK))
            return *comment;
    return (Span){0};
}

bool port_names_gpus(const char *name) {
    const char *lower = text_lower(name ? name : "");
    return pattern_find(
               "gpu|dgx|accel|cuda|nvidia|tesla|pascal|volta|turing|ampere|hopper|rtx|gtx|"
               "titan|(^|[^a-z])([ahvpb]100|g?[hb]200|[al]40s?|a[456]000|k80|t4)($|[^0-9])",
               lower, NULL) &&
           !pattern_find("no[n_-]*gpu", lower, NULL);
}

static bool has_gap_for_gpus(const Port *port) {
    const Script *script = &port->script;
    const char *partition = script_value(script, "partition");
    if (partition && !is_placeholder(partition) && !text_equal(partition, port->from->partition) &&
        !text_equal(partition, port->to->partition))
        return false;
    LIST_EACH (comment, script->comments)
        if (comment->start < script->header_end && strstr(script_text(script, *comment), "TODO"))
            return true;
    return false;
}

static bool works_with_gpus(const Script *script) {
    bool found = false;
    LIST_EACH (command, script->commands) {
        PoolMark mark = pool_mark();
        const char *line = text_lower(command_line(command));
        for (const char *const *sign =
                 WORDS("cuda", "gpu", "nvidia", "nccl", "nvhpc", "torchrun", "deepspeed", " --nv ");
             *sign && !among(command_name(command), "echo printf sbatch"); sign++)
            found |= strstr(line, *sign) != NULL;
        pool_release(mark);
    }
    return found;
}

/* Many clusters give a job the GPUs of its nodes unasked. The option that shows it, or NULL. */
static const Directive *sign_of_gpus(const Port *port) {
    const Script *script = &port->script;
    for (const char *const *option = WORDS("partition", "constraint", "qos", "nodelist"); *option;
         option++)
        if (port_names_gpus(script_value(script, *option)))
            return script_directive(script, *option);
    const Directive *partition = script_directive(script, "partition");
    if (partition && (strcasestr(partition->value, "cpu") ||
                      text_equal(partition->value, port->from->cpu_partition)))
        return NULL;
    if (partition && port->from->cpu_partition &&
        text_equal(partition->value, port->from->partition))
        return partition;
    const Directive *nodes = partition ? partition : script_directive(script, "exclusive");
    return nodes && works_with_gpus(script) ? nodes : NULL;
}

static bool declines_gpus(const Script *script) {
    LIST_EACH (directive, script->directives) {
        Resources resources = resources_of(directive);
        LIST_EACH (resource, resources)
            if (resource->is_gpu || text_equal(resource->text, "none"))
                return true;
    }
    return false;
}

/* For a job that asks for no GPU: whether it is one for the GPU nodes all the same. */
static void judge_job(Port *port) {
    const Script *script = &port->script;
    const char *partition = script_value(script, "partition");
    port->skeleton = has_gap_for_gpus(port);
    if (port->skeleton && !port->same_cluster)
        port_note(port, "the script has a TODO and asks for no GPU yet; on %s, %s asks for one",
                  port->to->name, site_gpu_request(port->to, "1"));
    const Directive *sign = port->skeleton || port->same_cluster || declines_gpus(script) ||
                                    script_components(script).count > 1
                                ? NULL
                                : sign_of_gpus(port);
    port->gains_gpu = port->to->has_slurm && sign;
    if (port->gains_gpu)
        port_note(port,
                  "the job asked for no GPU, but %.80s marks it as a GPU job, so it now asks "
                  "for one%s; change that if it needs more, or none",
                  option_typed(sign),
                  directives_number(script->directives, "nodes") > 1 ? " on each node" : "");
    bool stays = partition && text_equal(partition, port->from->partition) &&
                 !text_equal(partition, port->from->cpu_partition) && !port->to->gpu_required &&
                 (port->same_cluster || !port->to->cpu_partition);
    port->cpu_job = !port->skeleton && !sign && !stays;
}

void port_origin(Port *port) {
    bool forced = port_forced_remark(&port->script).line && script_gpus(&port->script) <= 1;
    port->cpu_job = forced || !mentions_gpus(port->script);
    port->from = port->from ? port->from : guess_origin(port);
    port->same_cluster = text_equal(port->from->name, port->to->name);
    port->sources.items[port->sources.count++] = port->from;
    for (size_t i = 0; i < port->known.count && !port->same_cluster; i++)
        port->sources.items[port->sources.count++] = port->known.items[i];
    if (port->cpu_job && !forced)
        judge_job(port);
    if (among(port->script.interpreter, "csh tcsh") && !port->same_cluster)
        port_note(port, "a site's lines are for Bash: rewrite any that were added for %s",
                  port->script.interpreter);
}
