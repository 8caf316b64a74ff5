/* Porting what a script asks of Slurm, in its directives and on its srun and sbatch lines. */
#include <string.h>

#include "port/port_steps.h"
#include "script/commands.h"
#include "script/gpus.h"
#include "script/options.h"
#include "script/units.h"

/* The options that are a site's key of the same name. */
static const char *const named_options[] = {"partition", "account", "reservation", "qos"};

typedef struct {
    Port *port;
    Edits edits;
    Directives directives; /* of one component, or of one srun */
    bool *doomed;          /* for each of them */
    bool in_header;
} Request;

static void note_left(Port *port, const Directive *directive) {
    if (!port->same_cluster)
        port_note(port, "--%s=%s was left as it is: check that it means something on %s",
                  directive->option, directive->value, port->to->name);
}

/* Keeps the option's spelling and quotes. */
static void set_value(Request *request, const Directive *directive, const char *value) {
    if (strpbrk(directive->value, "$`")) {
        note_left(request->port, directive);
        return;
    }
    if (text_equal(directive->value, value))
        return;
    const char *typed = script_text(&request->port->script, directive->span);
    size_t end = strlen(typed), length = strlen(directive->value);
    end -= strchr("\"'", typed[end - 1]) != NULL;
    if (length && length <= end && !strncmp(typed + end - length, directive->value, length))
        edit_replace(&request->edits, directive->span.start + end - length,
                     directive->span.start + end, value);
    else
        edit_replace(&request->edits, directive->span.start, directive->span.end,
                     text_format("--%s=%s", directive->option, value));
}

/* A directive's line goes too, unless another option stays on it. */
static void delete_doomed(Request *request) {
    const Script *script = &request->port->script;
    const Directive *all = request->directives.items;
    for (size_t first = 0, end = 0; first < request->directives.count; first = end) {
        bool whole_line = request->in_header;
        for (; end < request->directives.count && all[end].span.line == all[first].span.line; end++)
            whole_line &= request->doomed[end];
        for (size_t i = first; i < end; i++)
            if (request->doomed[i])
                (whole_line ? edit_delete_lines : edit_delete_word)(&request->edits, script,
                                                                    all[i].span);
    }
}

/* The partition goes above the GPU request, and the others below it. */
static void add_directive(Request *request, const char *option, const char *value) {
    const Script *script = &request->port->script;
    const Directive *beside = gpus_asked(request->directives).directive;
    size_t at = script->interpreter ? script_next_line(script, 0) : script->lines.items[0].start;
    if (beside && text_equal(option, "partition"))
        at = script_line(script, beside->span).start;
    else if (beside || request->directives.count)
        at = script_next_line(script, (beside ? beside : request->directives.items)->span.end);
    edit_add_line(&request->edits, script, at, text_format("#SBATCH --%s=%s", option, value));
}

static bool is_for_cpus(const Port *port, const char *partition) {
    return text_equal(partition, port->from->cpu_partition) ||
           port_is_other_partition(port, partition);
}

static void port_named(Request *request, const char *option) {
    Port *port = request->port;
    const char *key = port_key(port, port->to, option), *value = site_value(port->to, key);
    bool is_partition = text_equal(option, "partition");
    /* With no partition for it, a CPU job is better in the default one than moved among GPUs. */
    bool to_default = is_partition && port->cpu_job && text_equal(key, option);
    if (!port_changes(port, option))
        return;
    LIST_EACH (directive, request->directives) {
        if (!text_equal(directive->option, option) ||
            (is_partition && is_placeholder(directive->value)))
            continue;
        bool dropped = value && to_default && is_for_cpus(port, directive->value);
        if (dropped)
            port_note(port, "the job asks for no GPU, so it goes to the default partition, not %s",
                      directive->value);
        if (value && !dropped)
            set_value(request, directive, value);
        else
            request->doomed[directive - request->directives.items] = true;
    }
    bool stays_out = to_default || (is_partition && port->skeleton);
    if (value && request->in_header && !stays_out && !directives_find(request->directives, option))
        add_directive(request, option, value);
}

/* The site's own request, as a directive. */
static Directive site_request(const Site *site) {
    const char *typed = site_gpu_request(site, "1"), *equals = strchr(typed, '=');
    return (Directive){.option = text_slice(typed + 2, equals - typed - 2), .value = equals + 1};
}

static long within_limit(Port *port, const Directive *directive, long count) {
    long most = port->to->most_gpus;
    if (!most || count <= most || text_equal(directive->option, "gpus") ||
        !port_changes(port, "gpus_per_node"))
        return count;
    port_note(port, "a node of %s has %ld GPUs, so the script now asks for that many, not %ld",
              port->to->name, most, count);
    return most;
}

static void port_gpus(Request *request, const Directive *directive) {
    Port *port = request->port;
    Resources resources = resources_of(directive);
    if (!resources.count || is_placeholder(directive->value))
        return;
    Directive wanted = site_request(port->to);
    bool changes = port_changes(port, "gpu_request");
    Strings items = {0};
    LIST_EACH (resource, resources) {
        if (!resource->is_gpu || !resource->valid) {
            LIST_ADD(&items, resource->text);
            continue;
        }
        const char *flavour = changes ? resources_of(&wanted).items[0].flavour : resource->flavour;
        long count = within_limit(port, directive, resource->count);
        if (changes && resources.count == 1 && !text_equal(wanted.option, directive->option) &&
            text_equal(directive->option, site_request(port->from).option) &&
            directives_number(request->directives, "nodes") <= 1) {
            edit_replace(&request->edits, directive->span.start, directive->span.end,
                         site_gpu_request(port->to, text_format("%ld", count)));
            return;
        }
        bool same = text_equal(flavour, resource->flavour) && count == resource->count;
        LIST_ADD(&items, same ? resource->text : resource_spelling(resource, flavour, count));
    }
    set_value(request, directive, text_join(items, ","));
}

/* The site's limits are those of its GPU partition. */
static bool goes_elsewhere(const Request *request) {
    const Port *port = request->port;
    const Directive *partition = directives_find(request->directives, "partition");
    if (!port->cpu_job)
        return false;
    if (port->to->cpu_partition)
        return !text_equal(port->to->cpu_partition, port->to->partition);
    return !partition || is_for_cpus(port, partition->value);
}

static void port_time(Request *request) {
    Port *port = request->port;
    const Directive *time = directives_find(request->directives, "time");
    long seconds, most = port->to->most_seconds;
    if (!time || !most || !port_changes(port, "time_limit") || goes_elsewhere(request) ||
        !units_seconds(time->value, &seconds) || (seconds && seconds <= most))
        return;
    set_value(request, time, units_time(most));
    port_note(port, "%s allows at most %s, so the script now asks for that, not %s", port->to->name,
              units_time(most), time->value);
}

static void port_cpus(Request *request) {
    Port *port = request->port;
    GpuRequest gpus = gpus_asked(request->directives);
    long most = port->to->most_cpus_per_gpu, tasks = tasks_asked(request->directives);
    if (!most || !gpus.total || !port_changes(port, "cpus_per_gpu"))
        return;
    LIST_EACH (directive, request->directives) {
        long allowed = text_equal(directive->option, "cpus-per-gpu")    ? most
                       : text_equal(directive->option, "cpus-per-task") ? most * gpus.total / tasks
                                                                        : 0;
        long asked;
        if (!allowed || !text_to_long(directive->value, &asked) || asked <= allowed)
            continue;
        set_value(request, directive, text_format("%ld", allowed));
        port_note(port, "%s allows %ld CPUs for each GPU, so --%s is now %ld, not %ld",
                  port->to->name, most, directive->option, allowed, asked);
    }
}

static void port_request(Request *request) {
    Port *port = request->port;
    request->doomed = pool_alloc(request->directives.count);
    for (size_t i = 0; i < COUNT_OF(named_options); i++)
        port_named(request, named_options[i]);
    delete_doomed(request);
    LIST_EACH (directive, request->directives) {
        port_gpus(request, directive);
        if (among(directive->option, "constraint prefer nodelist exclude clusters"))
            note_left(port, directive);
    }
    port_time(request);
    port_cpus(request);
}

/* The words from srun, sbatch or salloc on, which may follow a launcher such as time; or none. */
static Words slurm_words(const ShellCommand *command) {
    for (size_t i = 0, program = command_program(command); i <= program; i++)
        if (among(command_word(command, i), "srun sbatch salloc"))
            return (Words){command->words.items + i, command->words.count - i};
    return (Words){0};
}

/* Gathers, rather than applies, so that the script is read again only once. */
static void port_each_request(Port *port, Request *request) {
    Components components = script_components(&port->script);
    bool cpu_job = port->cpu_job;
    LIST_EACH (component, components) {
        port->cpu_job = cpu_job || (components.count > 1 && !gpus_asked(*component).total);
        request->directives = *component;
        request->in_header = component->count || component == components.items;
        port_request(request);
    }
    request->in_header = false;
    LIST_EACH (command, port->script.commands) {
        Words words = slurm_words(command);
        if (!words.count)
            continue;
        request->directives = (Directives){0};
        options_parse((Words){words.items + 1, words.count - 1}, 0, &request->directives, NULL);
        /* A job that is sent to this job's partition may ask for its GPUs in its own script. */
        const Directive *partition = directives_find(request->directives, "partition");
        bool alike =
            text_equal(words.items[0].text, "srun") ||
            (partition && text_equal(partition->value, script_value(&port->script, "partition")));
        port->cpu_job = (cpu_job || !alike) && !gpus_asked(request->directives).total;
        port_request(request);
    }
    port->cpu_job = cpu_job;
}

void port_directives(Port *port) {
    Request request = {.port = port};
    port_each_request(port, &request);
    edits_apply(request.edits, &port->script);
}
