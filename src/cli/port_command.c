#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "lint/lint.h"
#include "port/port.h"

/* Such as an account to fill in, or an -arch for the old site's GPUs. */
static void note_errors(Ported *ported, const Site *site) {
    Script script;
    script_parse("", ported->text, ported->size, &script);
    Findings findings = lint_script(&script, site, ".");
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR)
            LIST_ADD(&ported->notes, text_format("in line %ld of the new script, %s; %s",
                                                 finding->line, finding->message, finding->fix));
}

static Problem port_file(const Call *call, Ported *ported) {
    const Site *from = NULL, *to;
    TRY(call_site(call, &to, NULL));
    if (!to)
        return "say which site to port it to, with --site; 'warpshop site' lists them";
    if (call_option(call, "from"))
        TRY(site_find(call_option(call, "from"), &from));
    Script script;
    TRY(script_read(call_operand(call, 0), &script));
    if (!*text_trim(script.text) && strlen(script.text) == script.size)
        return text_format("%s is empty. The shell empties a file that stands after > before port "
                           "can read it, so always port to a new name",
                           script.path);
    TRY(port_script(&script, from, to, ported));
    note_errors(ported, to);
    return NULL;
}

static Status run(const Call *call) {
    Ported ported = {0};
    Problem problem = port_file(call, &ported);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    if (isatty(STDOUT_FILENO))
        fputs(text_printable(ported.text), stdout);
    else
        fwrite(ported.text, 1, ported.size, stdout);
    LIST_EACH (note, ported.notes)
        complain(STATUS_FINE, "note: %s", *note);
    return STATUS_FINE;
}

const Command port_command = {
    .name = "port",
    .operands = "FILE",
    .summary = "print a job script as it should be for another site",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {{"site", "S", "the site to port it to: a name, or a site file"},
                {"from", "S", "the site that it was written for; by default, worked out"}},
    .run = run,
};
