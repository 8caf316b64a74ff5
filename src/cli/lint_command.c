#include <unistd.h>

#include "base/files.h"
#include "cli/command.h"
#include "lint/lint.h"

/* Saves the mended script over the file itself, not over a link to it, with its permissions. */
static Problem mend_file(Script *script) {
    Findings mended = lint_mend(script);
    if (!mended.count)
        return NULL;
    const char *kept, *real = path_real(script->path);
    if (!real || access(real, W_OK) != 0)
        return text_format("cannot mend %s: it is read-only; work on a copy", script->path);
    TRY(file_keep(script->path, &kept));
    TRY(file_write(real, script->text, script->size, 0666));
    LIST_EACH (finding, mended)
        say_finding(&(Finding){finding->file, finding->line, SEVERITY_NOTE, finding->id,
                               text_format("mended: %s", finding->message), NULL});
    say("The original is kept as %s", kept);
    return NULL;
}

static Status lint_file(const char *path, const Site *site, bool fix) {
    Script script;
    Problem problem = script_read(path, &script);
    if (!problem && fix)
        problem = mend_file(&script);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    script_add_environment(&script);
    Findings findings = lint_script(&script, site, ".");
    LIST_EACH (finding, findings)
        say_finding(finding);
    return lint_has_error(findings) ? STATUS_WRONG : STATUS_FINE;
}

static Status run(const Call *call) {
    const Site *site;
    Problem problem = call_site(call, &site, NULL);
    if (problem)
        return complain(STATUS_USAGE, "%s", problem);
    Status worst = STATUS_FINE;
    LIST_EACH (path, call->operands) {
        PoolMark mark = pool_mark();
        Status status = lint_file(*path, site, call_option(call, "fix") != NULL);
        worst = status > worst ? status : worst;
        pool_release(mark);
    }
    if (worst == STATUS_FINE && isatty(STDOUT_FILENO))
        say("No errors%s.", site ? text_format(" for the site %s", site->name)
                                 : "; with --site, partitions, GPUs and modules are checked too");
    return worst;
}

const Command lint_command = {
    .name = "lint",
    .operands = "FILE...",
    .summary = "find mistakes in job scripts, without running them",
    .audience = FOR_ANY_JOB,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .options = {{"site", "S", "the site to check against: a name, or a site file"},
                {"fix", NULL, "mend what has only one possible meaning, keeping the original"}},
    .run = run,
};
