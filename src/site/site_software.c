#include "site/site_software.h"

#include <stdlib.h>
#include <string.h>

#include "base/pattern.h"
#include "base/process.h"
#include "site/toolkits.h"

/* Without a cache, Lmod reads every modulefile of the cluster. */
enum { MODULE_SECONDS = 120, MOST_TRIED = 20 };

#define MODULE "[[:alnum:]_][[:alnum:]_.+@-]*(/[[:alnum:]_.+@-]+)*"
/* What can stand before a package's name. After a version, as in pytorch/2.1/cuda12, comes a build
 * of something else. */
#define GROUPS "^([^/0-9]+/)*"
/* What can follow a package's name: nothing, or a version after any of the usual separators. */
#define THEN_VERSION "($|[-_/]?v?[0-9][^/]*(/[^/]*)?$|/(latest|default)$)"

/* Lower-case names, the likeliest kind first. */
static const char *const cuda_names[] = {
    GROUPS "cuda[0-9.]*/toolkit(/|$)",
    GROUPS "(nvidia[-_])?cuda([-_]?(toolkit|core|sdk))?" THEN_VERSION,
    GROUPS "(nvhpc|nvidia[-_/](hpc[-_]?)?(sdk|toolkit))" THEN_VERSION,
    NULL,
};

static const char *const python_names[] = {
    "(^|/)python[-_/]?3\\.[1-9][0-9]($|[^0-9])|(^|/)python3/3\\.[1-9][0-9]",
    "(^|/)(miniforge|mambaforge|miniconda|anaconda|conda)3?" THEN_VERSION,
    "(^|/)python([-_/]?3|$)",
    NULL,
};

static bool can_build(int toolkit, int architecture) {
    bool dropped = architecture && architecture < OLDEST_ARCHITECTURE && toolkit >= 1300;
    return toolkit >= toolkit_first_for(architecture) && !dropped;
}

static int newest_first(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    return toolkit_version(a) != toolkit_version(b) ? toolkit_version(b) - toolkit_version(a)
                                                    : strverscmp(b, a);
}

static Strings matching(Strings modules, const char *const *names) {
    Strings found = {0};
    for (; *names; names++) {
        size_t start = found.count;
        LIST_EACH (module, modules)
            if (pattern_find(*names, text_lower(*module), NULL) && !strings_contain(found, *module))
                LIST_ADD(&found, *module);
        if (found.count)
            qsort(found.items + start, found.count - start, sizeof *found.items, newest_first);
    }
    return found;
}

static Strings suitable_first(Strings found, int architecture) {
    Strings ordered = {0};
    LIST_EACH (module, found)
        if (!toolkit_version(*module) || can_build(toolkit_version(*module), architecture))
            LIST_ADD(&ordered, *module);
    LIST_EACH (module, found)
        if (!strings_contain(ordered, *module))
            LIST_ADD(&ordered, *module);
    return ordered;
}

Strings modules_for_cuda(Strings modules, int architecture) {
    return suitable_first(matching(modules, cuda_names), architecture);
}

/* The modules in a terse (-t) listing, without its folders, aliases and marks. */
static Strings modules_listed(const char *listing) {
    Strings modules = {0}, lines = text_lines(listing), parts;
    LIST_EACH (line, lines)
        if (pattern_find("^(" MODULE ")(\\([^@)]*\\))?( +<[^>]*>)? *$", *line, &parts))
            LIST_ADD(&modules, parts.items[1]);
    return modules;
}

/* All that the commands print, without what the user's profile does; NULL with no `module`. */
static const char *ask_shell(const char *commands, const char *argument) {
    static const char start[] = "== modules ==\n";
    Outcome outcome;
    const char *script =
        text_format("type module >/dev/null && printf '%s' && { %s; }", start, commands);
    process_run(
        (Process){.arguments = WORDS("bash", "-lc", script, "bash", argument),
                  .environment = WORDS("LC_ALL=C", "LMOD_COLORIZE=no", "MODULES_COLOR=never"),
                  .mode = OUTPUT_MERGED,
                  .time_limit = MODULE_SECONDS},
        &outcome);
    const char *said = strstr(outcome.output, start);
    return said ? said + strlen(start) : NULL;
}

static Strings listed_by(const char *commands) {
    const char *listing = ask_shell(commands, NULL);
    return modules_listed(listing ? listing : "");
}

/* Some clusters load a module at login that shows the rest, and a purge hides them again. */
static Strings loaded_at_login(void) {
    Strings loaded = listed_by("module -t list"), wanted = {0};
    Strings cuda = matching(loaded, cuda_names);
    LIST_EACH (module, loaded)
        if (!strings_contain(cuda, *module) && !text_starts(*module, "warpshop/"))
            LIST_ADD(&wanted, *module);
    return wanted;
}

/* In one of Lmod's hierarchies, CUDA shows only once a compiler is loaded. */
static Strings prerequisites(const char *module) {
    Strings line;
    const char *said = ask_shell("module spider \"$1\"", module);
    bool has_any =
        said &&
        pattern_find("available[[:space:]]+to[[:space:]]+load\\.[[:space:]]+(.*)", said, &line);
    return text_split(has_any ? line.items[1] : "", " ");
}

/* For a toolkit under a name of the site's own: loads the likely ones, to see which gives nvcc. */
static Strings giving_nvcc(Strings modules, int architecture) {
    Strings likely = matching(modules, WORDS("^[^0-9]*(cuda|nvcc)", "nvidia|gpu|toolkit|cuda"));
    likely.count = likely.count < MOST_TRIED ? likely.count : MOST_TRIED;
    const char *said =
        ask_shell("module purge &>/dev/null; for name in $1; do (PATH=/usr/bin:/bin; "
                  "module load $name &>/dev/null && nvcc=$(type -P nvcc) && "
                  "[[ ! $nvcc -ef /usr/bin/nvcc ]] && echo $name); done",
                  text_join(likely, " "));
    return suitable_first(modules_listed(said ? said : ""), architecture);
}

ModuleChoice modules_ask(int architecture) {
    const char *after_purge = ask_shell("module purge; module -t avail", NULL);
    if (!after_purge)
        return (ModuleChoice){0};
    Strings modules = modules_listed(after_purge), first = {0};
    Strings cuda = modules_for_cuda(modules, architecture);
    if (!cuda.count) {
        Strings at_login = listed_by("module -t avail");
        if ((cuda = modules_for_cuda(at_login, architecture)).count) {
            modules = at_login;
            first = loaded_at_login();
        }
    }
    if (!cuda.count && (cuda = modules_for_cuda(listed_by("module -t spider"), architecture)).count)
        first = prerequisites(cuda.items[0]);
    if (!cuda.count)
        cuda = giving_nvcc(modules, architecture);
    return (ModuleChoice){true, first, cuda, matching(modules, python_names)};
}
