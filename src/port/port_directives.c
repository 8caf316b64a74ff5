/* Porting what a script asks of Slurm, in its directives and on its srun and sbatch lines. */
#include "port/port_request.h"
#include "script/commands.h"
#include "script/gpus.h"
#include "script/options.h"

static void port_request(Request request, Edits *edits) {
    port_options(&request);
    port_resources(&request);
    port_limits(&request);
    request_write(&request, edits);
}

/* The words from srun, sbatch or salloc on, which may follow a launcher such as time; or none. */
static Words slurm_words(const ShellCommand *command) {
    for (size_t i = 0, program = command_program(command); i <= program; i++)
        if (among(command_word(command, i), "srun sbatch salloc"))
            return (Words){command->words.items + i, command->words.count - i};
    return (Words){0};
}

static Directives slurm_options(Words words) {
    Directives options = {0};
    if (words.count)
        options_parse((Words){words.items + 1, words.count - 1}, 0, &options, NULL);
    return options;
}

static void port_header(Port *port, Edits *edits) {
    const Script *script = &port->script;
    Components components = script_components(script);
    LIST_EACH (component, components) {
        bool cpu_job = port->cpu_job || (components.count > 1 && !gpus_asked(*component).total);
        bool in_header = component->count || component == components.items;
        port_request(request_start(port, *component, in_header, cpu_job), edits);
    }
    Span remark = port_forced_remark(script);
    if (remark.line && !port->to->gpu_required)
        edit_delete_lines(edits, script, remark);
    else if (!remark.line && port->cpu_job && port->to->gpu_required && script->directives.count)
        edit_add_line(edits, script, script_next_line(script, script->directives.items[0].span.end),
                      FORCED_REMARK);
}

static void port_commands(Port *port, Edits *edits) {
    const char *own_partition = script_value(&port->script, "partition");
    LIST_EACH (command, port->script.commands) {
        PoolMark mark = pool_mark();
        size_t edited = edits->count;
        Words words = slurm_words(command);
        Directives options = slurm_options(words);
        if (!options.count)
            continue;
        /* A job that is sent to this job's partition may ask for its GPUs in its own script. */
        const Directive *partition = directives_find(options, "partition");
        bool alike = text_equal(words.items[0].text, "srun") ||
                     (partition && text_equal(partition->value, own_partition));
        bool cpu_job = (port->cpu_job || !alike) && !gpus_asked(options).total &&
                       !(partition && port_names_gpus(partition->value));
        port_request(request_start(port, options, false, cpu_job), edits);
        if (edits->count == edited)
            pool_release(mark);
    }
}

void port_directives(Port *port) {
    LIST_EACH (command, port->script.commands) {
        PoolMark mark = pool_mark();
        Words words = slurm_words(command);
        port->steps_share_gpus |= words.count && text_equal(words.items[0].text, "srun") &&
                                  gpus_asked(slurm_options(words)).total;
        pool_release(mark);
    }
    Edits edits = {0};
    port_header(port, &edits);
    port_commands(port, &edits);
    edits_apply(edits, &port->script);
}
