/* The steps of port_script. Each edits the script, which is then read again for the next. */
#pragma once

#include "script/edits.h"
#include "site/site.h"

typedef struct {
    Script script;
    const Site *from, *to;
    Sites sources; /* `from`, then the kit's other sites if it is a move between clusters */
    bool same_cluster;
    bool skeleton; /* it has a TODO and asks for no GPU yet, so its gaps are the student's */
    bool cpu_job;
    Strings notes;
} Port;

/* Whether what this key sets is to be changed: always, unless two files of one site agree on it. */
bool port_changes(const Port *port, const char *key);

/* For a CPU job, "cpu_" and the key if the site has that; else the key. */
const char *port_key(const Port *port, const Site *site, const char *key);

/* Whether a partition is named that is not the GPU partition of a site that we know. */
bool port_is_other_partition(const Port *port, const char *partition);

void port_note(Port *port, const char *format, ...) PRINTF_LIKE(2);

void port_directives(Port *port);
void port_modules(Port *port);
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
