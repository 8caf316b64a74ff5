#include "site/site_options.h"

#include <string.h>

static Directive read_option(const char *argument) {
    size_t length = strcspn(argument, "=");
    return (Directive){.option = text_slice(argument + 2, length - 2),
                       .value = argument[length] ? argument + length + 1 : ""};
}

/* Whether a job with no GPU keeps this key of the GPU jobs, where it has no cpu_ twin. A
 * reservation holds GPU nodes, so a job in another partition could never start in it. */
static bool is_for_all(const Site *site, const char *key) {
    if (text_equal(key, "reservation"))
        return site->cpu_partition && text_equal(site->cpu_partition, site->partition);
    return !text_equal(key, "partition") && !text_equal(key, "constraint");
}

static Strings values_for(const Site *site, const char *key, bool has_gpu) {
    if (has_gpu || site->gpu_required)
        return site_values(site, key);
    Strings own = site_values(site, text_format("cpu_%s", key));
    return own.count || !is_for_all(site, key) ? own : site_values(site, key);
}

Directives site_options(const Site *site, bool has_gpu) {
    Directives options = {0};
    if (!site)
        return options;
    for (const char *const *key = WORDS("partition", "account", "reservation", "qos", "constraint");
         *key; key++) {
        Strings values = values_for(site, *key, has_gpu);
        if (values.count)
            LIST_ADD(&options, (Directive){.option = *key, .value = values.items[0]});
    }
    Strings others = values_for(site, "option", has_gpu);
    LIST_EACH (other, others)
        LIST_ADD(&options, read_option(*other));
    return options;
}

Directive site_gpu_option(const Site *site) {
    return read_option(site_gpu_request(site, "1"));
}

Directives site_gpu_options(const Site *site, const char *count) {
    Directive request = read_option(site_gpu_request(site, count));
    /* Of two --gres the last wins, so the site's other resources go in the same one. */
    const Directive *other = directives_find(site_options(site, true), request.option);
    if (other)
        request.value = text_format("%s,%s", request.value, other->value);
    Directives options = {0};
    if (text_equal(request.option, "gpus") && !text_equal(count, "1"))
        LIST_ADD(&options, (Directive){.option = "nodes", .value = "1"});
    LIST_ADD(&options, request);
    return options;
}

Directives site_gpu_job(const Site *site) {
    Directives others = site_options(site, true), options = {0};
    const Directive *request = site_gpu_options(site, "1").items;
    const Directive *partition = directives_find(others, "partition");
    if (partition)
        LIST_ADD(&options, *partition);
    LIST_ADD(&options, *request);
    if (text_equal(request->option, "gpus-per-task") && !directives_find(others, "ntasks"))
        LIST_ADD(&options, (Directive){.option = "ntasks", .value = "1"});
    LIST_EACH (other, others)
        if (other != partition && !text_equal(other->option, request->option))
            LIST_ADD(&options, *other);
    return options;
}

Directives site_no_gpu_options(const Site *site) {
    Directives options = {0};
    if (site && site->gpu_required)
        return options;
    Directive none = site_gpu_option(site);
    none.value = text_equal(none.option, "gres") ? "none" : "0";
    LIST_ADD(&options, none);
    Directives with = site_options(site, true), without = site_options(site, false);
    LIST_EACH (option, without) {
        const Directive *old = directives_find(with, option->option);
        if (!old || !text_equal(old->value, option->value))
            LIST_ADD(&options, *option);
    }
    /* These would hold it to the GPU nodes. An empty value takes a directive back. */
    for (const char *const *key = WORDS("reservation", "constraint"); *key; key++)
        if (directives_find(options, "partition") && directives_find(with, *key) &&
            !directives_find(without, *key))
            LIST_ADD(&options, (Directive){.option = *key});
    return options;
}

const char *option_argument(const Directive *option) {
    if (!option->value)
        return text_format("--%s=", option->option);
    return text_format("--%s%s%s", option->option, *option->value ? "=" : "", option->value);
}

const char *option_typed(const Directive *option) {
    return option->value && *option->value
               ? text_format("--%s=%s", option->option, text_shell_word(option->value))
               : option_argument(option);
}
