#include "lint/lint.h"

#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "lint/lint_rules.h"
#include "script/constants.h"

enum { MOST_ROUNDS = 3, MOST_PROVED = 8, LARGEST_PROVED = 64 * KIB };

typedef void Rule(Lint *lint);

static Rule *const mending_rules[] = {
    mend_byte_order_mark,   mend_line_ends,       mend_first_line,      mend_marks,
    mend_pasted_directives, mend_pasted_commands, mend_option_spelling, mend_late_directives,
    mend_leading_blanks,    mend_continuations,
};

static void (*const component_rules[])(Lint *lint, Directives component) = {
    check_values, check_dropped_options, check_combinations,
    check_site,   check_stray_equals,    check_outputs};

static Rule *const script_rules[] = {
    check_environment,    check_shell,           check_syntax,          check_module_names,
    check_gpu_request,    check_cuda_modules,    check_architectures,   check_wrapper,
    check_nvcc_is_loaded, check_conda,           check_visible_devices, check_containers,
    check_launchers,      check_slurm_variables,
};

/* A rule that has nothing to say leaves no memory in use. */
static void apply(Rule *rule, Lint *lint) {
    PoolMark mark = pool_mark();
    size_t found = lint->findings.count;
    const char *text = lint->script.text;
    const Directive *directives = lint->script.directives.items;
    lint->edits = (Edits){0};
    rule(lint);
    edits_apply(lint->edits, &lint->script);
    if (lint->findings.count == found && lint->script.text == text &&
        lint->script.directives.items == directives)
        pool_release(mark);
}

/* Mending reads the script afresh, so what the environment gave it is put back afterwards. */
static void mend(Lint *lint, const Script *original) {
    for (size_t i = 0; i < COUNT_OF(mending_rules); i++)
        apply(mending_rules[i], lint);
    LIST_EACH (directive, original->directives)
        if (directive->origin)
            LIST_ADD(&lint->script.directives, *directive);
}

static Lint start(const Script *script) {
    /* There cannot be more lines than bytes, however their ends are mended. */
    Lint lint = {.script = *script, .faulty = pool_alloc(script->size + 2)};
    lint.script.directives = (Directives){0};
    LIST_EACH (directive, script->directives)
        if (!directive->origin)
            LIST_ADD(&lint.script.directives, *directive);
    return lint;
}

static bool is_text(Lint *lint) {
    const Script *script = &lint->script;
    const char *nul = memchr(script->text, '\0', script->size);
    if (nul)
        lint_error(lint, script_span(script, nul - script->text, 0).line, "not-text",
                   "sbatch refuses a file with NUL bytes: this is a program, or UTF-16 text",
                   "submit a script, saved as UTF-8");
    return !nul;
}

static Findings errors_first(Findings findings) {
    Findings sorted = {0};
    for (Severity severity = SEVERITY_ERROR; severity <= SEVERITY_NOTE; severity++)
        LIST_EACH (finding, findings)
            if (finding->severity == severity)
                LIST_ADD(&sorted, *finding);
    return sorted;
}

static Findings apply_rules(const Script *script, const Site *site, const char *folder) {
    Lint lint = start(script);
    lint.site = site;
    lint.folder = folder;
    if (!is_text(&lint))
        return lint.findings;
    mend(&lint, script);
    apply(check_placeholders, &lint);
    Components components = script_components(&lint.script);
    LIST_EACH (component, components)
        check_literals(&lint, *component);
    check_refusals(&lint);
    LIST_EACH (component, components)
        for (size_t i = 0; i < COUNT_OF(component_rules); i++)
            component_rules[i](&lint, *component);
    script_expand_constants(&lint.script);
    for (size_t i = 0; i < COUNT_OF(script_rules); i++)
        apply(script_rules[i], &lint);
    return errors_first(lint.findings);
}

/* What is still wrong with a line of directives once it says just `option`; or NULL. */
static const Finding *fault_after(const Script *script, const Site *site, const char *folder,
                                  long line, const char *option) {
    Script trial = *script;
    if ((size_t)line > trial.lines.count)
        return NULL;
    Edits edits = {0};
    Span span = trial.lines.items[line - 1];
    edit_replace(&edits, span.start, span.end, text_format("#SBATCH %s", option));
    edits_apply(edits, &trial);
    Findings findings = apply_rules(&trial, site, folder);
    LIST_EACH (finding, findings)
        if (finding->line == line && !among(finding->id, "missing-account incomplete-request"))
            return finding;
    return NULL;
}

/* A fix of the form "write --OPTION=VALUE" may meet a second rule, as when the right spelling of a
 * time is over the site's limit. So it is tried, and that rule's fix is given in its place. */
static void prove_fix(const Script *script, const Site *site, const char *folder,
                      Finding *finding) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const char *option =
            pattern_group("^write (--[a-z-]+=[^ ]*[^ ,])($|, or less|, since)", finding->fix);
        const Finding *next =
            option ? fault_after(script, site, folder, finding->line, option) : NULL;
        if (!next || text_equal(next->fix, finding->fix))
            return;
        if (!text_starts(next->fix, "write --")) {
            finding->fix = text_format("%s, and %s", finding->fix, next->fix);
            return;
        }
        finding->fix = next->fix;
    }
}

Findings lint_script(const Script *script, const Site *site, const char *folder) {
    Findings findings = apply_rules(script, site, folder);
    for (size_t i = 0; i < findings.count && i < MOST_PROVED && script->size < LARGEST_PROVED; i++)
        if (findings.items[i].line)
            prove_fix(script, site, folder, &findings.items[i]);
    return findings;
}

bool lint_has_error(Findings findings) {
    LIST_EACH (finding, findings)
        if (finding->severity == SEVERITY_ERROR)
            return true;
    return false;
}

/* Which lines would clash with another, if all that may be directives were switched on. */
static const bool *find_contested_lines(const Script *script) {
    Lint trial = start(script);
    mend(&trial, script);
    bool *contested = pool_alloc(script->size + 2);
    Components components = script_components(&trial.script);
    LIST_EACH (component, components) {
        /* Two values of an option are enough to show any clash with it. */
        Directives samples = {0};
        LIST_EACH (directive, *component) {
            int values = 0;
            LIST_EACH (sample, samples)
                if (text_equal(sample->option, directive->option))
                    values += text_equal(sample->value, directive->value) ? 2 : 1;
            if (values < 2)
                LIST_ADD(&samples, *directive);
        }
        LIST_EACH (directive, *component)
            LIST_EACH (sample, samples)
                contested[directive->span.line] |= directives_clash(directive, sample);
    }
    return contested;
}

Findings lint_mend(Script *script) {
    Lint lint = start(script);
    lint.for_real = true;
    if (is_text(&lint)) {
        lint.contested = find_contested_lines(script);
        mend(&lint, script);
    }
    *script = lint.script;
    return lint.findings;
}
