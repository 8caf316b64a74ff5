/* Lint rules for a request as a whole: its output files, the environment and the site. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "lint/lint_rules.h"
#include "script/gpus.h"
#include "script/units.h"

/* Whether a file name has one of these % patterns, which may carry a width: %4a. */
static bool has_pattern(const char *name, const char *letters) {
    for (const char *at = name; (at = strchr(at, '%')) && at[1];) {
        at += 1 + strspn(at + 1, "0123456789");
        if (*at && strchr(letters, *at))
            return true;
        at += *at == '%';
    }
    return false;
}

static void check_array_output(Lint *lint, Directives component, const Directive *output) {
    const Directive *array = directives_find(component, "array");
    const Directive *mode = directives_find(component, "open-mode");
    if (!array || !strpbrk(array->value, "-,") || has_pattern(output->value, "ajJ") ||
        text_starts(output->value, "/dev/") ||
        (mode && tolower((unsigned char)*mode->value) == 'a'))
        return;
    const char *name = output->value, *dot = strrchr(name, '.');
    dot = dot && !strchr(dot, '/') ? dot : strchr(name, '\0');
    lint_directive(lint, output, SEVERITY_WARNING, "array-shared-output",
                   "every task of the array writes over this one file",
                   text_format("write --%s=%.*s%s%s", output->option, (int)(dot - name), name,
                               has_pattern(name, "A") ? "_%a" : "-%A_%a", dot));
}

static const char *from_folder(const char *folder, const char *path) {
    return *path == '/' ? path : path_join(folder, path);
}

static void check_output_folder(Lint *lint, Directives component, const Directive *output) {
    const Directive *chdir = directives_find(component, "chdir"),
                    *job = directives_find(component, "job-name");
    const char *folder = path_folder(output->value), *user = getenv("USER");
    folder = text_replace(folder, "%x", job ? job->value : path_name(lint->script.path));
    folder = text_replace(folder, "%u", user ? user : "%u");
    if (text_equal(folder, ".") || (chdir && lint->faulty[chdir->span.line]) ||
        folder_exists(
            from_folder(chdir ? from_folder(lint->folder, chdir->value) : lint->folder, folder)))
        return;
    lint_directive(
        lint, output, SEVERITY_WARNING, "output-folder-missing",
        text_format("there is no folder %.100s; Slurm opens this file before the script starts, "
                    "and before 23.02 the job then dies with no log",
                    folder),
        strchr(folder, '%')
            ? "move the % pattern from the folder's name into the file's"
            : text_format("before you submit, type: mkdir -p %s", text_shell_word(folder)));
}

void check_outputs(Lint *lint, Directives component) {
    for (const char *const *option = WORDS("output", "error"); *option; option++) {
        const Directive *output = directives_find(component, *option);
        if (output && text_ends(output->value, "/")) {
            lint_directive(lint, output, SEVERITY_ERROR, "invalid-value",
                           "this names a folder, not a file, so the job dies with no log",
                           text_format("write --%s=%.200s%%x-%%j.out", *option, output->value));
        } else if (output) {
            check_array_output(lint, component, output);
            check_output_folder(lint, component, output);
        }
    }
}

void check_environment(Lint *lint) {
    LIST_EACH (override, lint->script.directives) {
        if (!override->origin)
            continue;
        const Directive *own = NULL;
        LIST_EACH (directive, lint->script.directives)
            if (!directive->origin && directive->component == override->component &&
                text_equal(directive->option, override->option))
                own = directive;
        if (own && *own->value && !text_equal(own->value, override->value))
            lint_warning(lint, own->span.line, "overridden-by-environment",
                         text_format("Slurm ignores this --%s: $%s is set, to '%.60s'", own->option,
                                     override->origin, override->value),
                         text_format("unset %s", override->origin));
    }
}

static Strings site_partitions(const Site *site) {
    Strings names = site_values(site, "other_partition");
    if (site->partition)
        LIST_ADD(&names, site->partition);
    if (site->cpu_partition)
        LIST_ADD(&names, site->cpu_partition);
    return names;
}

/* Whether the site's limits and flavours, which are those of its partition, hold for the job. */
static bool on_main_partition(const Lint *lint, Directives component) {
    const Directive *partition = directives_find(component, "partition");
    return text_equal(partition ? partition->value : NULL, lint->site->partition);
}

static const char *main_partition(const Site *site) {
    return site->partition ? site->partition : "the default partition";
}

static void check_partition(Lint *lint, Directives component) {
    const Site *site = lint->site;
    const Directive *partition = directives_find(component, "partition");
    if (!partition)
        return;
    bool wants_gpu = gpus_asked(component).total > 0;
    Strings names = text_split(partition->value, ","), known = site_partitions(site);
    LIST_EACH (name, names)
        /* A file with no partition does not say what the default one is called. */
        if ((site->partition && !strings_contain(known, *name)) ||
            (wants_gpu && text_equal(partition->value, site->cpu_partition) &&
             !on_main_partition(lint, component)))
            lint_directive(lint, partition, SEVERITY_ERROR, "invalid-partition",
                           text_format(strings_contain(known, *name)
                                           ? "on %s, the partition '%.60s' has no GPUs"
                                           : "the site %s has no partition '%.60s'",
                                       site->name, *name),
                           site->partition ? text_format("write --partition=%s", site->partition)
                                           : "delete it");
}

static Flavours reachable_flavours(const Lint *lint, Directives component) {
    Flavours flavours = {0};
    LIST_EACH (flavour, lint->site->flavours)
        LIST_ADD(&flavours, *flavour);
    if (!on_main_partition(lint, component))
        LIST_EACH (flavour, lint->site->other_flavours)
            LIST_ADD(&flavours, *flavour);
    return flavours;
}

Flavours lint_flavours(const Lint *lint, Directives component) {
    Flavours asked = {0};
    const Directive *request = gpus_asked(component).directive;
    if (!lint->site || !request)
        return asked;
    Flavours reachable = reachable_flavours(lint, component);
    Resources resources = resources_of(request);
    LIST_EACH (resource, resources) {
        const Flavour *flavour = flavour_find(reachable, resource->flavour);
        if (flavour)
            LIST_ADD(&asked, *flavour);
    }
    return asked.count || !on_main_partition(lint, component) ? asked : reachable;
}

static void check_gpus(Lint *lint, Directives component) {
    const Site *site = lint->site;
    GpuRequest request = gpus_asked(component);
    if (!request.directive)
        return;
    Flavours reachable = reachable_flavours(lint, component);
    Resources resources = resources_of(request.directive);
    const char *own = site_value(site, "flavour");
    LIST_EACH (resource, resources)
        if (own && resource->valid && resource->flavour &&
            !flavour_find(reachable, resource->flavour))
            lint_directive(
                lint, request.directive, SEVERITY_ERROR, "wrong-gpu-flavour",
                text_format("%s%s has no GPU called %.60s, only %s",
                            site->partition ? "the partition " : "", main_partition(site),
                            resource->flavour, own),
                text_format("write --%s=%s", request.directive->option,
                            resource_spelling(resource, strstr(site->gpu_request, own) ? own : NULL,
                                              resource->count)));
    if (!on_main_partition(lint, component))
        return;
    if (site->most_gpus && request.per_node > site->most_gpus)
        lint_directive(lint, request.directive, SEVERITY_ERROR, "too-many-gpus",
                       text_format("this needs %ld GPUs in one node, and those of %s have %ld",
                                   request.per_node, main_partition(site), site->most_gpus),
                       text_format("ask for at most %ld in a node", site->most_gpus));
    const Directive *per_gpu = directives_find(component, "cpus-per-gpu");
    const Directive *cpus = per_gpu ? per_gpu : directives_find(component, "cpus-per-task");
    if (cpus && site->most_cpus_per_gpu &&
        directives_number(component, cpus->option) *
                (per_gpu ? request.total : tasks_asked(component)) >
            site->most_cpus_per_gpu * request.total)
        lint_directive(lint, cpus, SEVERITY_ERROR, "too-many-cpus",
                       text_format("%s allows at most %ld CPUs for each GPU", site->name,
                                   site->most_cpus_per_gpu),
                       "ask for fewer CPUs");
}

static void check_time_limit(Lint *lint, Directives component) {
    const Directive *time = directives_find(component, "time");
    long seconds, most = lint->site->most_seconds;
    bool elsewhere = directives_find(component, "partition") ? !on_main_partition(lint, component)
                                                             : !gpus_asked(component).total;
    if (time && most && !elsewhere && units_seconds(time->value, &seconds) &&
        (!seconds || seconds > most))
        lint_directive(
            lint, time, SEVERITY_ERROR, "time-over-limit",
            text_format(
                "%.30s is over the limit of %s on %s, so the job is refused or waits for ever",
                seconds ? time->value : "0, which means no limit,", units_time(most),
                main_partition(lint->site)),
            text_format("write --time=%s, or less", units_time(most)));
}

void check_site(Lint *lint, Directives component) {
    if (!lint->site || !lint->site->has_slurm)
        return;
    check_partition(lint, component);
    check_gpus(lint, component);
    check_time_limit(lint, component);
    const char *account = site_value(lint->site, "account"),
               *help = site_value(lint->site, "account_help");
    if (account && !lint->unreadable && component.count && !component.items[0].component &&
        !directives_find(component, "account"))
        lint_error(
            lint, component.items[0].span.line, "missing-account",
            text_format("%s needs to be told which account pays for the job", lint->site->name),
            text_format("add #SBATCH --account=%s%s", account,
                        help ? text_format(" (%s)", help) : ""));
}
