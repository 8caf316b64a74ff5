#include "site/site.h"

#include <limits.h>
#include <string.h>

#include "base/files.h"
#include "base/pattern.h"
#include "script/commands.h"
#include "script/units.h"

/* What a value must look like, and how to say so. */
typedef struct {
    const char *pattern, *expected;
} Form;

#define NAME "[[:alnum:]_][[:alnum:]_.+@-]*"

static const Form text = {"", NULL};
static const Form name = {"^" NAME "$", "one name, with no spaces"};
static const Form names = {"^[[:alpha:]_][[:alnum:]_]*([ \t]+[[:alpha:]_][[:alnum:]_]*)*$",
                           "names of variables, such as INPUT OUTPUT"};
static const Form module = {"^" NAME "(/[[:alnum:]_.+@-]+)*$", "one module, such as CUDA/12.9.1"};
static const Form count = {"^[1-9][0-9]{0,5}$", "a whole number above 0"};
static const Form price = {"^[0-9]+(\\.[0-9]+)?$", "a number with no currency, such as 0.55"};
static const Form scheduler = {"^(slurm|none)$", "slurm or none"};
static const Form duration = {"^([0-9]+-[0-9]+(:[0-9]+){0,2}|[0-9]+(:[0-9]+:[0-9]+)?|"
                              "infinite|INFINITE|unlimited|UNLIMITED)$",
                              "hours:minutes:seconds, such as 02:00:00 or 1-00:00:00"};
static const Form request = {"^(--gres=gpu:|--gpus(-per-node|-per-task)?=)(" NAME ":)?1$",
                             "the option for one GPU, such as --gres=gpu:1 or --gres=gpu:RTX:1"};
static const Form yes_or_no = {"^(yes|no)$", "yes or no"};
static const Form features = {"^[][[:alnum:]_.:=+@&|,*()-]+$",
                              "features as --constraint takes them, such as a100 or a100|h100"};
static const Form option = {"^--[a-z][a-z0-9_-]*(=[^\"'\\\\]+)?$",
                            "one option in its long form, such as --exclusive or --wckey=course"};
static const Form flavour = {"^(" NAME ")[ \t]+([sS][mM]_[0-9]{2,3})([ \t]+(.*))?$",
                             "a name and an architecture, such as A100 sm_80"};

static const struct {
    const char *key;
    const Form *form;
    bool repeats;
} keys[] = {
    {"format", &count, false},
    {"name", &name, false},
    {"title", &text, false},
    {"scheduler", &scheduler, false},
    {"recognise_cluster", &name, false},
    {"recognise_partition", &name, false},
    {"recognise_program", &name, false},
    {"partition", &name, false},
    {"cpu_partition", &name, false},
    {"other_partition", &name, true},
    {"gpu_request", &request, false},
    {"gpu_required", &yes_or_no, false},
    {"flavour", &flavour, true},
    {"other_flavour", &flavour, true},
    {"account", &name, false},
    {"cpu_account", &name, false},
    {"account_help", &text, false},
    {"reservation", &name, false},
    {"qos", &name, false},
    {"cpu_qos", &name, false},
    {"constraint", &features, false},
    {"cpu_constraint", &features, false},
    {"option", &option, true},
    {"cpu_option", &option, true},
    {"time_limit", &duration, false},
    {"gpus_per_node", &count, false},
    {"cpus_per_gpu", &count, false},
    {"module_setup", &text, true},
    {"cpu_module_setup", &text, true},
    {"cuda_module", &module, false},
    {"python_module", &module, false},
    {"other_module", &module, true},
    {"python_setup", &text, true},
    {"wrapper", &name, false},
    {"wrapper_variables", &names, false},
    {"wrapper_setup", &text, true},
    {"core_hour_price", &price, false},
    {"gpu_hour_price", &price, false},
};

static Strings key_names(void) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        LIST_ADD(&known, keys[i].key);
    return known;
}

/* Without the comment and the quotes that people add from habit. A shell line keeps its comment,
 * and quotes round a variable. */
static const char *plain_value(const char *value, const Form *form) {
    Strings parts;
    if (form != &text && pattern_find("^([^#]*[ \t]|)#", value, &parts))
        value = text_trim(parts.items[1]);
    if (pattern_find("^(\"([^\"$]*)\"|'([^'$]*)')$", value, &parts))
        value = text_trim(*parts.items[2] ? parts.items[2] : parts.items[3]);
    if (form == &option && pattern_find("^(--[^= ]+) *[= ] *([\"']?)(.*)\\2$", value, &parts))
        value = text_format("%s=%s", parts.items[1], parts.items[3]);
    return value;
}

static Problem check_format(const Document *document) {
    const Entry *format = section_entry(&document->top, "format");
    if (!format)
        return text_format("%s:1: this is not a site file, which starts with 'format = 1'; "
                           "'warpshop site detect' drafts one",
                           document->path);
    if (!text_equal(plain_value(format->value, &count), "1"))
        return text_format("%s:%d: this warpshop reads site files of format 1, not '%.20s'; "
                           "use the warpshop that wrote this one",
                           document->path, format->line, format->value);
    if (document->sections.count)
        return text_format("%s:%d: a site file has no [sections]; delete this line", document->path,
                           document->sections.items[0].line);
    return NULL;
}

/* The key that gives this option, if it has one of its own. */
static const char *key_for_option(const char *argument) {
    Strings parts;
    if (pattern_find("^--(gpus(-per-[a-z]+)?(=|$)|gres=(.*,)?gpu(:|,|$))", argument, NULL))
        return "gpu_request";
    return pattern_find("^--(partition|account|reservation|qos|constraint)(=|$)", argument, &parts)
               ? parts.items[1]
               : NULL;
}

static Problem read_entry(const Document *document, Entry *entry) {
    size_t i = 0;
    while (!text_equal(keys[i].key, entry->key))
        i++;
    const Entry *last = keys[i].repeats ? entry : section_entry(&document->top, entry->key);
    if (last != entry)
        return text_format("%s:%d: %s is already given on line %d; delete one of them",
                           document->path, last->line, entry->key, entry->line);
    const char *typed = entry->value;
    entry->value = plain_value(typed, keys[i].form);
    /* "#SBATCH --gres=gpu:1" would be read as a comment, and so as nothing. */
    bool comment_alone = *typed == '#' && (keys[i].form == &request || keys[i].form == &option);
    if (comment_alone ||
        (*entry->value && !pattern_find(keys[i].form->pattern, entry->value, NULL)))
        return text_format("%s:%d: %s cannot be '%.60s'; write %s", document->path, entry->line,
                           entry->key, typed, keys[i].form->expected);
    const char *own_key = keys[i].form == &option ? key_for_option(entry->value) : NULL;
    if (own_key)
        return text_format("%s:%d: %s cannot be '%.60s'; give that with the key %s", document->path,
                           entry->line, entry->key, typed, own_key);
    return NULL;
}

static Flavours read_flavours(const Site *site, const char *key) {
    Flavours flavours = {0};
    Strings lines = site_values(site, key);
    LIST_EACH (line, lines) {
        Strings parts = {0};
        if (pattern_find(flavour.pattern, *line, &parts))
            LIST_ADD(&flavours,
                     (Flavour){parts.items[1], text_lower(parts.items[2]), parts.items[4]});
    }
    return flavours;
}

static const char *first_value(const Site *site, const char *key) {
    Strings values = site_values(site, key);
    return values.count ? values.items[0] : NULL;
}

static long read_count(const Site *site, const char *key) {
    const char *value = first_value(site, key);
    long number = 0;
    return value && text_to_long(value, &number) ? number : 0;
}

static const char *name_from_path(const char *path) {
    const char *file = path_name(path);
    return text_ends(file, ".site") ? text_slice(file, strlen(file) - strlen(".site")) : file;
}

static void fill_site(Site *site) {
    const char *given_name = first_value(site, "name");
    site->name = given_name ? given_name : name_from_path(site->path);
    site->has_slurm = !text_equal(first_value(site, "scheduler"), "none");
    site->partition = first_value(site, "partition");
    site->cpu_partition = first_value(site, "cpu_partition");
    site->gpu_request = first_value(site, "gpu_request");
    site->gpu_required = text_equal(first_value(site, "gpu_required"), "yes");
    site->flavours = read_flavours(site, "flavour");
    site->other_flavours = read_flavours(site, "other_flavour");
    site->most_gpus = read_count(site, "gpus_per_node");
    site->most_cpus_per_gpu = read_count(site, "cpus_per_gpu");
    site->cuda_module = first_value(site, "cuda_module");
    site->python_module = first_value(site, "python_module");
    site->wrapper = first_value(site, "wrapper");
    site->module_setup = site_values(site, "module_setup");
    site->python_setup = site_values(site, "python_setup");
    const char *limit = first_value(site, "time_limit");
    if (!limit || !units_seconds(limit, &site->most_seconds) || site->most_seconds == LONG_MAX)
        site->most_seconds = 0;
}

static Problem check_whole(const Site *site) {
    if (site->has_slurm && !site->gpu_request)
        return text_format("%s:1: a site with Slurm needs a line such as 'gpu_request = "
                           "--gres=gpu:1'; add it (sinfo -o '%%R %%G' lists the GPUs)",
                           site->path);
    return NULL;
}

Problem site_parse(const char *path, const char *contents, size_t size, const Site **parsed) {
    Site *site = pool_alloc(sizeof *site);
    Document *document = &site->document;
    site->path = path;
    TRY(keyvalue_parse(path, contents, size, document));
    TRY(check_format(document));
    TRY(section_check_keys(document, &document->top, key_names().items));
    LIST_EACH (entry, document->top.entries)
        TRY(read_entry(document, entry));
    fill_site(site);
    TRY(check_whole(site));
    *parsed = site;
    return NULL;
}

Problem site_read(const char *path, const Site **site) {
    Contents contents;
    TRY(file_read(path, 64 * KIB, &contents));
    return site_parse(path, contents.text, contents.size, site);
}

Strings site_values(const Site *site, const char *key) {
    Strings values = {0};
    if (site)
        LIST_EACH (entry, site->document.top.entries)
            if (*entry->value && text_equal(entry->key, key))
                LIST_ADD(&values, entry->value);
    return values;
}

const char *site_value(const Site *site, const char *key) {
    if (!site)
        return NULL;
    const Flavour *first = site->flavours.items;
    if (text_equal(key, "name"))
        return site->name;
    if (text_equal(key, "flavour"))
        return first ? first->name : NULL;
    if (text_equal(key, "architecture"))
        return first ? first->architecture : NULL;
    return first_value(site, key);
}

bool site_has_key(const char *key) {
    return text_equal(key, "architecture") || strings_contain(key_names(), key);
}

const Flavour *flavour_find(Flavours flavours, const char *wanted) {
    LIST_EACH (candidate, flavours)
        if (text_equal(candidate->name, wanted))
            return candidate;
    return NULL;
}

Strings site_modules(const Site *site) {
    Strings modules = {0};
    LIST_EACH (entry, site->document.top.entries) {
        if (*entry->value && text_ends(entry->key, "_module"))
            LIST_ADD(&modules, entry->value);
        if (!text_ends(entry->key, "_setup"))
            continue;
        Script line;
        script_parse(site->path, entry->value, strlen(entry->value), &line);
        LIST_EACH (command, line.commands) {
            ModuleCommand found = command_module(command);
            LIST_EACH (loaded, found.names)
                if (found.action <= MODULE_TRY)
                    LIST_ADD(&modules, loaded->text);
        }
    }
    return modules;
}

Strings site_wrapper_variables(const Site *site) {
    const char *variables = site_value(site, "wrapper_variables");
    return text_split(variables ? variables : "", " \t");
}

const char *site_gpu_request(const Site *site, const char *how_many) {
    const char *one = site && site->gpu_request ? site->gpu_request : "--gres=gpu:1";
    return text_format("%.*s%s", (int)strlen(one) - 1, one, how_many);
}
