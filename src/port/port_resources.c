/* Porting the request for GPUs, and whatever else shares --gres with it. */
#include <string.h>

#include "port/port_request.h"
#include "script/commands.h"
#include "script/gpus.h"
#include "site/site_options.h"

static bool is_readable(const Directive *directive) {
    return !strpbrk(directive->value, "$`") && !is_placeholder(directive->value);
}

/* With no items left, the option goes, and so do any that it had overridden. */
static void set_items(Request *request, Directive *directive, Strings items) {
    const char *option = directive->option;
    if (items.count)
        request_set(request, directive, text_join(items, ","));
    else
        LIST_EACH (other, request->now)
            if (text_equal(other->option, option))
                request_delete(other);
}

/* What a site's `option` keys put in --gres. */
static Strings site_items(const Site *site, bool has_gpu) {
    Strings items = {0};
    Directives options = site_options(site, has_gpu);
    LIST_EACH (option, options)
        if (text_equal(option->option, "gres"))
            strings_add_all(&items, text_split(option->value, ",").items);
    return items;
}

static const char *item_name(const char *item) {
    return text_slice(item, strcspn(item, ":"));
}

/* The last --gres wins, so all items go in one. An item takes the place of one of its name. */
static void join_gres(Request *request, const char *item, bool first) {
    Directive *gres = request_find(request, "gres");
    if (!gres) {
        request_add(request, "gres", item);
        return;
    }
    Strings items = {0}, present = text_split(gres->value, ",");
    if (strings_contain(present, item))
        return;
    if (first)
        LIST_ADD(&items, item);
    LIST_EACH (other, present)
        if (!text_equal(*other, "none") && !text_equal(item_name(*other), item_name(item)))
            LIST_ADD(&items, *other);
    if (!first)
        LIST_ADD(&items, item);
    set_items(request, gres, items);
}

static void take_old_items(Request *request, Strings old, Strings new) {
    Directive *gres = request_find(request, "gres");
    if (!gres || !is_readable(gres))
        return;
    LIST_EACH (overridden, request->now)
        if (overridden < gres && text_equal(overridden->option, "gres") &&
            strings_contain(old, overridden->value) && !strings_contain(new, overridden->value))
            request_delete(overridden);
    Strings kept = {0};
    Resources resources = resources_of(gres);
    LIST_EACH (resource, resources) {
        bool wanted = strings_contain(new, resource->text);
        if (!wanted && strings_contain(old, resource->text))
            continue;
        LIST_ADD(&kept, resource->text);
        if (!wanted && !resource->is_gpu && resource->valid && !text_equal(resource->text, "none"))
            request_note_left(request, &(Directive){.option = "gres", .value = resource->text});
    }
    set_items(request, gres, kept);
}

static void take_gpus_from(Request *request, Directive *directive) {
    Strings kept = {0};
    Resources resources = resources_of(directive);
    LIST_EACH (resource, resources)
        if (!resource->is_gpu && !text_equal(resource->text, "none"))
            LIST_ADD(&kept, resource->text);
    if (resources.count)
        set_items(request, directive, kept);
}

/* --gpus-per-task needs a count of tasks, which comes and goes with it. */
static void follow_with_tasks(Request *request, const char *old, const char *new) {
    Directive *tasks = request_find(request, "ntasks");
    if (text_equal(new, "gpus-per-task")) {
        if (!tasks && !request_find(request, "ntasks-per-node"))
            request_add(request, "ntasks", text_format("%ld", tasks_asked(request->now)));
    } else if (text_equal(old, "gpus-per-task") && tasks && text_equal(tasks->value, "1") &&
               !strstr(request->port->script.text, "SLURM_NTASKS") &&
               !directives_find(site_options(request->port->to, !request->cpu_job), "ntasks")) {
        request_delete(tasks);
    }
}

static void ask_sites_way(Request *request, long count) {
    const char *option = site_gpu_option(request->port->to).option;
    const char *value =
        strchr(site_gpu_request(request->port->to, text_format("%ld", count)), '=') + 1;
    if (text_equal(option, "gres"))
        join_gres(request, value, true);
    else
        request_add(request, option, value);
}

/* The count for `option` that asks for the same GPUs and lets each task see the same ones; 0 if
 * there is none. */
static long count_as(const Request *request, GpuRequest gpus, const char *option) {
    const char *typed = gpus.directive->option;
    const Directive *range = request_find(request, "nodes");
    long nodes = 1, tasks = tasks_asked(request->now), most = request->port->to->most_gpus;
    if ((range && (!text_to_long(range->value, &nodes) || nodes < 1)) ||
        (!request->in_header && !range &&
         directives_number(request->port->script.directives, "nodes") > 1))
        return 0;
    /* With no --nodes, Slurm may spread tasks, or the GPUs of --gpus, over several. */
    bool one_node = nodes == 1 && (range || tasks == 1 || gpus.total == 1);
    if (text_equal(typed, "gpus-per-task") || text_equal(option, "gpus-per-task"))
        return tasks == nodes && request->in_header && !request->port->steps_share_gpus &&
                       gpus.total % tasks == 0
                   ? gpus.total / tasks
                   : 0;
    if (text_equal(typed, "gpus"))
        return gpus.total % nodes == 0 && (range || one_node || gpus.total <= most)
                   ? gpus.total / nodes
                   : 0;
    if (!among(typed, "gres gpus-per-node"))
        return 0;
    return !text_equal(option, "gpus") ? gpus.per_node : one_node ? gpus.total : 0;
}

static long count_requests(const Request *request) {
    long count = 0;
    LIST_EACH (directive, request->now) {
        Resources resources = resources_of(directive);
        LIST_EACH (resource, resources)
            count += resource->is_gpu && directive == request_find(request, directive->option);
    }
    return count;
}

/* Any cluster takes --gres, but one that asks in another way may refuse it. */
static void change_option(Request *request) {
    Port *port = request->port;
    GpuRequest gpus = gpus_asked(request->now);
    const char *option = site_gpu_option(port->to).option;
    Directive *directive = gpus.directive ? request_find(request, gpus.directive->option) : NULL;
    if (!directive || text_equal(directive->option, option) || !is_readable(directive) ||
        (text_equal(option, "gres") &&
         !text_equal(directive->option, site_gpu_option(port->from).option)))
        return;
    long count = count_requests(request) == 1 ? count_as(request, gpus, option) : 0;
    bool alone = resources_of(directive).count == 1 && !request_find(request, option);
    if (!count || !(alone || request->in_header)) {
        port_note(port,
                  "%s asks for GPUs with --%s, which could not say the same as --%s here: "
                  "check that it takes that too",
                  port->to->name, option, directive->option);
        return;
    }
    const char *old = directive->option;
    take_gpus_from(request, directive);
    if (alone) {
        directive->option = option;
        directive->value = strchr(site_gpu_request(port->to, text_format("%ld", count)), '=') + 1;
    } else {
        ask_sites_way(request, count);
    }
    follow_with_tasks(request, old, option);
}

static void change_flavour(Request *request, Directive *directive) {
    Directive own = site_gpu_option(request->port->to);
    const char *flavour = resources_of(&own).items[0].flavour;
    Resources resources = resources_of(directive);
    Strings items = {0};
    LIST_EACH (resource, resources)
        LIST_ADD(&items, resource->is_gpu && resource->valid && resource->count &&
                                 !text_equal(flavour, resource->flavour)
                             ? resource_spelling(resource, flavour, resource->count)
                             : resource->text);
    if (items.count && !is_placeholder(directive->value))
        set_items(request, directive, items);
}

/* For a job that gains a GPU which it did not ask for, or loses the one that it was made to. */
static void set_one_gpu(Request *request, bool wanted) {
    const char *old = NULL;
    LIST_EACH (directive, request->now) {
        old = directive_gpus(directive) ? directive->option : old;
        take_gpus_from(request, directive);
    }
    if (wanted)
        ask_sites_way(request, 1);
    follow_with_tasks(request, old, wanted ? site_gpu_option(request->port->to).option : NULL);
}

void port_resources(Request *request) {
    Port *port = request->port;
    Strings old = site_items(port->from, !request->cpu_job),
            new = site_items(port->to, !request->cpu_job);
    take_old_items(request, old, new);
    bool has = gpus_asked(request->now).total;
    bool wanted = request->cpu_job ? port->to->gpu_required : port->gains_gpu;
    if (request->in_header && (request->cpu_job || port->gains_gpu) && has != wanted)
        set_one_gpu(request, wanted);
    if (port_changes(port, "gpu_request")) {
        change_option(request);
        LIST_EACH (directive, request->now)
            change_flavour(request, directive);
    }
    if (request->in_header && port->skeleton)
        follow_with_tasks(request, site_gpu_option(port->from).option,
                          site_gpu_option(port->to).option);
    LIST_EACH (item, new)
        if (request->in_header && !(port->same_cluster && strings_contain(old, *item)))
            join_gres(request, *item, false);
}
