/* Bringing a request within the limits of the site's GPU partition. */
#include "port/port_request.h"
#include "script/gpus.h"
#include "script/units.h"

static bool goes_elsewhere(const Request *request) {
    const Site *site = request->port->to;
    return request->cpu_job && !site->gpu_required &&
           !(site->cpu_partition && text_equal(site->cpu_partition, site->partition));
}

static void limit_time(Request *request) {
    Port *port = request->port;
    Directive *time = request_find(request, "time"), *least = request_find(request, "time-min");
    long seconds, most = port->to->most_seconds;
    if (!time || !most || !port_changes(port, "time_limit") || goes_elsewhere(request) ||
        !units_seconds(time->value, &seconds) || (seconds && seconds <= most))
        return;
    port_note(port, "%s allows at most %s, so the script now asks for that, not %s", port->to->name,
              units_time(most), time->value);
    time->value = units_time(most);
    if (least && units_seconds(least->value, &seconds) && seconds > most)
        least->value = time->value;
}

/* Scales the counts of GPUs that an option gives, as a node's go from `old` to `new`. */
static void scale_gpus(Request *request, Directive *directive, long old, long new) {
    Resources resources = resources_of(directive);
    Strings items = {0};
    LIST_EACH (resource, resources) {
        long count = resource->count * new / old;
        LIST_ADD(&items, resource->is_gpu && resource->valid && resource->count
                             ? resource_spelling(resource, resource->flavour, count ? count : 1)
                             : resource->text);
    }
    if (items.count)
        request_set(request, directive, text_join(items, ","));
}

/* Keeps one task for each GPU, or for each few. */
static void scale_tasks(Request *request, const char *option, long old, long new) {
    Directive *tasks = request_find(request, option);
    long count = directives_number(request->now, option) * new / old;
    if (!tasks || !count)
        return;
    port_note(request->port, "--%s is now %ld, not %.20s, so that the tasks still match the GPUs",
              option, count, tasks->value);
    request_set(request, tasks, text_format("%ld", count));
}

static void limit_gpus(Request *request) {
    Port *port = request->port;
    GpuRequest gpus = gpus_asked(request->now);
    long most = port->to->most_gpus, tasks = tasks_asked(request->now);
    /* One task could not use the GPUs that --gpus would bring it on a second node. */
    long old = tasks == 1 && !request_find(request, "nodes") ? gpus.total : gpus.per_node;
    if (!most || old <= most || !port_changes(port, "gpus_per_node"))
        return;
    long each = directive_gpus(request_find(request, "gpus-per-task")) +
                directive_gpus(request_find(request, "tres-per-task"));
    bool fewer_tasks = each ? each <= most : tasks == gpus.total;
    long new = each &&fewer_tasks ? most / each *each : most;
    port_note(port, "a node of %s has %ld GPUs, so the script now asks for %s, not %ld",
              port->to->name, most, new == most ? "that many" : text_format("%ld", new), old);
    LIST_EACH (directive, request->now)
        if (!fewer_tasks || !text_ends(directive->option, "-per-task"))
            scale_gpus(request, directive, old, new);
    if (fewer_tasks || directives_number(request->now, "ntasks-per-node") == old) {
        scale_tasks(request, "ntasks", old, new);
        scale_tasks(request, "ntasks-per-node", old, new);
    }
    if (request->in_header)
        port->fewer = (Fewer){old, new, gpus.total / old};
}

static void limit_cpus(Request *request) {
    Port *port = request->port;
    GpuRequest gpus = gpus_asked(request->now);
    long most = port->to->most_cpus_per_gpu, tasks = tasks_asked(request->now);
    if (!most || !gpus.total || !port_changes(port, "cpus_per_gpu"))
        return;
    LIST_EACH (directive, request->now) {
        long allowed = text_equal(directive->option, "cpus-per-gpu")    ? most
                       : text_equal(directive->option, "cpus-per-task") ? most * gpus.total / tasks
                                                                        : 0;
        long asked;
        if (!allowed || !text_to_long(directive->value, &asked) || asked <= allowed)
            continue;
        directive->value = text_format("%ld", allowed);
        port_note(port, "%s allows %ld CPUs for each GPU, so --%s is now %ld, not %ld",
                  port->to->name, most, directive->option, allowed, asked);
    }
}

void port_limits(Request *request) {
    limit_time(request);
    limit_gpus(request);
    limit_cpus(request);
}
