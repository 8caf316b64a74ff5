#include "course/site_words.h"

#include <string.h>

#include "base/pattern.h"
#include "site/site_options.h"

#define NO_GPU "--gres=none"

static const char *const counts[] = {"1", "2", "3", "4", "5", "6", "7", "8", "N"};

typedef struct {
    const char *old, *new;
} Swap;

typedef LIST(Swap) Swaps;

static void add(Swaps *swaps, const char *old, const char *new) {
    LIST_ADD(swaps, (Swap){old, new});
}

/* In one pass, so that a site's word is never taken for the home site's. The first to fit wins. */
static const char *swapped(const char *text, Swaps swaps) {
    TextBuffer result;
    text_open(&result);
    while (*text) {
        const Swap *found = NULL;
        LIST_EACH (swap, swaps)
            if (!found && *text == *swap->old && text_starts(text, swap->old))
                found = swap;
        if (found)
            fputs(found->new, result.stream);
        else
            fputc(*text, result.stream);
        text += found ? strlen(found->old) : 1;
    }
    return text_close(&result);
}

static const char *typed(Directives options, const char *between) {
    Strings words = {0};
    LIST_EACH (option, options)
        LIST_ADD(&words, option_typed(option));
    return text_join(words, between);
}

static const Site *home_site(void) {
    static const Site missing = {.name = HOME_SITE};
    const Site *home;
    return site_find(HOME_SITE, &home) ? &missing : home;
}

/* With no Slurm a site has no way of its own to ask, and the home site's is shown. */
static const Site *asking_site(const Site *site, const Site *home) {
    return site && site->has_slurm ? site : home;
}

static const char *no_gpu(const Site *site) {
    return site->gpu_required ? NO_GPU : typed(site_no_gpu_options(site), " ");
}

static void add_blank(Swaps *swaps, const char *name, const char *word) {
    const char *variable = text_format("${%s}", name);
    add(swaps, variable, variable);
    if (word)
        add(swaps, variable + 1, word);
}

static void add_blanks(Swaps *swaps, const Site *home, const Site *site) {
    const Site *asking = asking_site(site, home);
    add_blank(swaps, "script", text_format("%s.sbatch", site->name));
    add_blank(swaps, "partition", asking->partition ? asking->partition : "default");
    add_blank(swaps, "gpu_job", typed(site_gpu_job(asking), " "));
    add_blank(swaps, "no_gpu", no_gpu(asking));
    add_blank(swaps, "gpu_request", typed(site_gpu_options(asking, "1"), " "));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        add_blank(swaps, text_format("gpu_request:%s", counts[i]),
                  typed(site_gpu_options(asking, counts[i]), " "));
    for (const char *const *key = WORDS("cuda_module", "python_module"); *key; key++)
        add_blank(swaps, *key, site_value(site_value(site, *key) ? site : home, *key));
}

static void add_requests(Swaps *swaps, const Site *home, const Site *site) {
    for (const char *const *before = WORDS(" ", "\n#SBATCH "); *before; before++)
        add(swaps, text_format("%s%s", *before, typed(site_gpu_job(home), *before)),
            text_format("%s%s", *before, typed(site_gpu_job(site), *before)));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        add(swaps, site_gpu_request(home, counts[i]),
            typed(site_gpu_options(site, counts[i]), " "));
}

/* Where --gres is only spoken of, or asks for other GPUs than the home site's. */
static void add_option_name(Swaps *swaps, const Site *site) {
    const char *name = text_format("--%s", site_gpu_option(site).option);
    add(swaps, NO_GPU, no_gpu(site));
    if (text_equal(name, "--gres"))
        return;
    add(swaps, "--gres=gpu:", text_format("%s=", name));
    add(swaps, "--gres=...", text_format("%s=...", name));
    add(swaps, "--gres=", "--gres=");
    add(swaps, "--gres-", "--gres-");
    add(swaps, "--gres", name);
}

static void add_partition(Swaps *swaps, const char *old, const Site *site) {
    static const char *const options[] = {"--partition=@", "--partition @", "-p @"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *option = text_replace(options[i], "@", old);
        if (site->partition) {
            add(swaps, option, text_replace(options[i], "@", site->partition));
            continue;
        }
        add(swaps, text_format("#SBATCH %s\n", option), "");
        add(swaps, text_format(" %s", option), "");
    }
    for (const char *const *form = WORDS("`@` partition", "partition `@`"); *form; form++)
        add(swaps, text_replace(*form, "@", old),
            site->partition ? text_replace(*form, "@", site->partition) : "default partition");
}

/* A site that names no such module gets it from what its module_setup loads, if that loads any. */
static void add_module(Swaps *swaps, const Site *home, const Site *site, const char *key) {
    const char *old = site_value(home, key), *setup = text_join(site->module_setup, "\n");
    Strings loaded;
    if (!old)
        return;
    if (site_value(site, key)) {
        add(swaps, old, site_value(site, key));
    } else if (pattern_find("^module load ([^ \n]+)", setup, &loaded)) {
        for (const char *const *name = WORDS(old, text_format("{%s}", key)); *name; name++) {
            if (strstr(setup, "module purge"))
                add(swaps, text_format("\nmodule purge\nmodule load %s\n", *name),
                    text_format("\n%s\n", setup));
            add(swaps, text_format("\nmodule load %s\n", *name), text_format("\n%s\n", setup));
            add(swaps, text_format("module show %s", *name),
                text_format("module show %s", loaded.items[1]));
        }
    }
}

/* A paragraph that compares the home site's flavours is an example, and keeps them. */
static Swaps swaps_for(const Site *home, const Site *site, bool is_example) {
    const Site *asking = asking_site(site, home);
    Swaps swaps = {0};
    if (!is_example)
        add_requests(&swaps, home, asking);
    add_option_name(&swaps, asking);
    add_partition(&swaps, "{partition}", asking);
    add_partition(&swaps, HOME_SITE, asking);
    add(&swaps, HOME_SCRIPT, text_format("%s.sbatch", site->name));
    for (const char *const *key = WORDS("cuda_module", "python_module"); *key; key++)
        add_module(&swaps, home, site, *key);
    add_blanks(&swaps, home, site);
    return swaps;
}

const char *localise_text(const char *text, const Site *site) {
    const Site *home = home_site();
    site = site ? site : home;
    const Swaps usual = swaps_for(home, site, false), example = swaps_for(home, site, true);
    Strings paragraphs = {0};
    bool is_output = false; /* a text block was really printed, and stays as it was */
    for (const char *end; text; text = end ? end + 2 : NULL) {
        end = strstr(text, "\n\n");
        const char *paragraph = end ? text_slice(text, end - text) : text;
        bool is_example =
            home->other_flavours.count && strstr(paragraph, home->other_flavours.items[0].name);
        is_output = is_output || text_starts(paragraph, "```text");
        LIST_ADD(&paragraphs,
                 is_output ? paragraph : swapped(paragraph, is_example ? example : usual));
        is_output = is_output && !text_ends(paragraph, "```");
    }
    return text_join(paragraphs, "\n\n");
}

const char *home_text(const char *text) {
    const Site *home = home_site();
    Swaps swaps = {0};
    add_blanks(&swaps, home, home);
    return swapped(text, swaps);
}

Strings localise_options(const Run *run, const Site *site) {
    const Site *home = home_site();
    site = asking_site(site, home);
    Strings arguments = {0};
    LIST_EACH (word, run->options) {
        const char *option = home_text(*word);
        Directives own = text_equal(option, NO_GPU) ? site_no_gpu_options(site) : (Directives){0};
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            if (text_equal(option, site_gpu_request(home, counts[i])))
                own = site_gpu_options(site, counts[i]);
        LIST_EACH (each, own)
            LIST_ADD(&arguments, option_argument(each));
        if (!own.count)
            LIST_ADD(&arguments, option);
    }
    return arguments;
}

bool site_allows_run(const Site *site, const Run *run) {
    return !site || !site->gpu_required || !strings_contain(localise_options(run, site), NO_GPU);
}
