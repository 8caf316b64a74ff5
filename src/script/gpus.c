#include "script/gpus.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/pattern.h"

/* Far beyond any cluster, and small enough that products of four fit in a long. */
enum { LARGEST_COUNT = 10000 };

static long leading_number(const char *text) {
    long number = isdigit((unsigned char)*text) ? strtol(text, NULL, 10) : 0;
    return number > LARGEST_COUNT ? LARGEST_COUNT : number;
}

static bool is_count(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

/* A name may start with a digit, as MIG's 1g.5gb does, but it has a letter somewhere. */
static bool is_name(const char *text) {
    bool has_letter = false;
    for (; isalnum((unsigned char)*text) || (*text && strchr("_.+-", *text)); text++)
        has_letter |= isalpha((unsigned char)*text) != 0;
    return has_letter && !*text;
}

/* Sites call a card just 3090 too. A shorter number there is a count in the wrong place. */
static bool is_flavour(const char *text) {
    return is_name(text) || (is_count(text) && strlen(text) >= 3);
}

/* Reads [FLAVOUR][:COUNT] or COUNT. */
static void read_amount(Resource *resource, const char *amount, const char *separators) {
    size_t length = strcspn(amount, separators);
    const char *first = text_slice(amount, length),
               *second = amount[length] ? amount + length + 1 : NULL;
    bool count_only = !second && is_count(first);
    resource->flavour = count_only ? NULL : first;
    resource->count = count_only ? leading_number(first) : second ? leading_number(second) : 1;
    resource->valid = count_only || (is_flavour(first) && (!second || is_count(second)));
}

static Resource read_generic(const char *item, bool per_task) {
    Resource resource = {.text = item, .count = 1};
    const char *name = item + (text_starts(item, "gres/") || text_starts(item, "gres:") ? 5 : 0);
    size_t length = strcspn(name, per_task ? ":=" : ":");
    const char *kind = text_lower(text_slice(name, length));
    resource.is_gpu = length == 3 && text_starts(name, "gpu");
    resource.prefix = text_format("%.*s:", (int)(name + length - item), item);
    /* A site may have other resources, but none that is so nearly called gpu. */
    bool near_miss = among(kind, "gpus gup pgu cuda nvidia") ||
                     (text_starts(kind, "gpu") && !is_name(kind + 3) && kind[3] != '_') ||
                     strings_contain(text_split(name + length, ":"), "gpu");
    resource.valid = resource.is_gpu || per_task || (is_name(kind) && !near_miss);
    if (resource.is_gpu && name[length])
        read_amount(&resource, name + length + 1, per_task ? ":=" : ":");
    return resource;
}

Resources resources_of(const Directive *directive) {
    Resources resources = {0};
    bool generic = among(directive->option, "gres tres-per-task");
    if (!generic && !text_starts(directive->option, "gpus"))
        return resources;
    char *rest = text_copy(directive->value);
    for (const char *item; (item = strsep(&rest, ","));) {
        Resource resource = {.text = item, .is_gpu = true, .prefix = ""};
        if (generic)
            resource = read_generic(item, !text_equal(directive->option, "gres"));
        else
            read_amount(&resource, item, ":");
        /* --gpus=gpu:1 is --gres's form in the wrong place, but some sites do have gpu:gpu:1. */
        resource.valid &= generic || !text_equal(resource.flavour, "gpu");
        LIST_ADD(&resources, resource);
    }
    return resources;
}

const char *resource_spelling(const Resource *resource, const char *flavour, long count) {
    const char *head =
        text_format("%s%s", resource->prefix, flavour ? text_format("%s:", flavour) : "");
    /* --tres-per-task=gres/gpu=1 */
    if (*head && strchr(resource->text, '='))
        return text_format("%.*s=%ld", (int)strlen(head) - 1, head, count);
    return text_format("%s%ld", head, count);
}

long directives_number(Directives component, const char *option) {
    const Directive *directive = directives_find(component, option);
    return directive ? leading_number(directive->value) : 0;
}

static long at_least_one(long number) {
    return number ? number : 1;
}

long directive_gpus(const Directive *directive) {
    long count = 0;
    Resources resources = directive ? resources_of(directive) : (Resources){0};
    LIST_EACH (resource, resources)
        if (resource->is_gpu && resource->valid && count < LARGEST_COUNT)
            count += resource->count;
    return count;
}

long tasks_asked(Directives component) {
    long tasks = directives_number(component, "ntasks");
    return tasks ? tasks
                 : at_least_one(directives_number(component, "nodes")) *
                       at_least_one(directives_number(component, "ntasks-per-node"));
}

GpuRequest gpus_asked(Directives component) {
    long given_nodes = directives_number(component, "nodes"), nodes = at_least_one(given_nodes);
    const Directive *range = directives_find(component, "nodes");
    bool nodes_fixed = range && is_count(range->value) && given_nodes;
    long tasks_per_node = at_least_one(directives_number(component, "ntasks-per-node"));
    long tasks = tasks_asked(component);
    long sockets = at_least_one(directives_number(component, "sockets-per-node"));
    const struct {
        const char *option;
        long in_job, in_node; /* how often its count is given */
    } ways[] = {
        {"gres", nodes, 1},
        {"gpus-per-node", nodes, 1},
        {"gpus", 1, 0},
        {"gpus-per-task", tasks, tasks_per_node},
        {"tres-per-task", tasks, tasks_per_node},
        {"gpus-per-socket", nodes * sockets, sockets},
    };
    GpuRequest request = {0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const Directive *directive = directives_find(component, ways[i].option);
        long count = directive_gpus(directive);
        if (count * ways[i].in_job > request.total)
            request = (GpuRequest){count * ways[i].in_job, count * ways[i].in_node, directive};
    }
    /* With no other request, --ntasks-per-gpu brings as many GPUs as the tasks need. */
    long per_gpu = directives_number(component, "ntasks-per-gpu");
    if (!request.total && per_gpu && directives_find(component, "ntasks"))
        request = (GpuRequest){(tasks + per_gpu - 1) / per_gpu, 1,
                               directives_find(component, "ntasks-per-gpu")};
    long shared_out = nodes_fixed ? (request.total + nodes - 1) / nodes : 0;
    request.per_node = shared_out > request.per_node ? shared_out : request.per_node;
    return request;
}

long script_gpus(const Script *script) {
    long total = 0;
    Components components = script_components(script);
    LIST_EACH (component, components)
        total += total < LARGEST_COUNT ? gpus_asked(*component).total : 0;
    return total;
}

bool script_shares_gpu(const Script *script) {
    const char *gres = script_value(script, "gres");
    return gres && pattern_find("(^|[,/:])(shard|mps)($|[:,])", gres, NULL);
}
