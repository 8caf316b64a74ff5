#include <string.h>
#include <unistd.h>

#include "base/among.h"
#include "base/files.h"
#include "cli/command.h"
#include "lint/lint.h"
#include "port/port.h"

/* The ids of a script's findings, in memory that outlasts them. */
static void list_findings(const Script *script, char *ids, size_t size) {
    Findings findings = lint_script(script, NULL, ".");
    Strings all = {0};
    LIST_EACH (finding, findings)
        if (!strings_contain(all, finding->id))
            LIST_ADD(&all, finding->id);
    snprintf(ids, size, "%s", text_join(all, " "));
}

/* Every error, such as an account to fill in, and each kind of warning that the move has caused. */
static void note_findings(Ported *ported, const Site *site, const char *old_ids) {
    Script script;
    script_parse("", ported->text, ported->size, &script);
    Findings findings = lint_script(&script, site, ".");
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR || !among(finding->id, old_ids))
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
    PoolMark mark = pool_mark();
    Script script;
    TRY(script_read(call_operand(call, 0), &script));
    if (!*text_trim(script.text) && strlen(script.text) == script.size)
        return text_format("%s is empty. The shell empties a file that stands after > before port "
                           "can read it, so always port to a new name",
                           script.path);
    char old_ids[2 * KIB];
    list_findings(&script, old_ids, sizeof old_ids);
    const char *text = pool_release_all_but(mark, script.text, script.size + 1);
    script = (Script){.path = call_operand(call, 0), .text = text, .size = script.size};
    TRY(port_script(&script, from, to, ported));
    note_findings(ported, to, old_ids);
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
