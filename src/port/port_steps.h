/* The steps of port_script. Each edits the script, which is then read again for the next.
 * Nothing that a step allocates outlasts it. */
#pragma once

#include "script/edits.h"
#include "site/site.h"

/* Marks a job that has a GPU only because its site has `gpu_required`, so that it can lose it. */
#define FORCED_REMARK "# This cluster runs no job without a GPU, so this one asks for one anyway."

enum { MOST_NOTES = 20, LONGEST_NOTE = 500 };

/* The GPUs in each node, before and after they were lowered; all zero if they were not. */
typedef struct {
    long old, new, nodes;
} Fewer;

typedef struct {
    Script script;
    const Site *from, *to;
    Sites known;   /* the kit's */
    Sites sources; /* `from`, then the kit's other sites if it is a move between clusters */
    bool same_cluster;
    bool skeleton; /* it has a TODO and asks for no GPU yet, so its gaps are the student's */
    bool cpu_job;
    bool gains_gpu;        /* it got its GPUs unasked, and must now ask */
    bool steps_share_gpus; /* an srun line asks for some of the job's */
    Fewer fewer;
    bool was_forgiven; /* its purges had `|| true` */
    char notes[MOST_NOTES][LONGEST_NOTE];
    size_t note_count;
} Port;

/* Whether what this key sets is to be changed: always, unless two files of one site agree on it. */
bool port_changes(const Port *port, const char *key);

/* A key's values; for a CPU job, those of its cpu_ twin if the site has that. */
Strings port_values(const Port *port, const Site *site, const char *key);

/* Sets `from` if it is NULL, `sources`, which has room already, and what kind of job it is. */
void port_origin(Port *port);

/* Where the script has FORCED_REMARK; line 0 if nowhere. */
Span port_forced_remark(const Script *script);

/* Whether the name of a partition or a feature says that its nodes have GPUs. */
bool port_names_gpus(const char *name);

void port_note(Port *port, const char *format, ...) PRINTF_LIKE(2);

void port_directives(Port *port);
void port_launchers(Port *port);
void port_purges_off(Port *port);
void port_preamble(Port *port);
void port_cuda(Port *port);
void port_purges_on(Port *port);
void port_python(Port *port);
void port_unwrap(Port *port);
void port_wrap(Port *port);

/* Finding and removing a site's own lines, for the steps above. */

/* The script's lines that are one of these, where {inputs} stands for any text. */
Spans port_find_lines(const Script *script, Strings lines);

/* A line's only command, spelt as port_spelling does; NULL if it has none or several. */
const char *port_only_command(const char *line);
const char *port_spelling(const ShellCommand *command);

/* Takes out the commands that are marked in `doomed`, leaving a valid script. */
void port_delete_commands(Edits *edits, const Script *script, const bool *doomed);

/* Adds a line of a site's before or after a command, joined with && if that shares its line. */
void port_add_beside(Edits *edits, const Script *script, const ShellCommand *command,
                     const char *line, bool after);

/* Where to add lines that must run before a command: above its statement and that one's comment. */
size_t port_place_before(const Script *script, const ShellCommand *command);

/* The blanks that a span's line starts with. */
const char *port_indent(const Script *script, Span span);
