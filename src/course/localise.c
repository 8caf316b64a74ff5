#include "course/localise.h"

#include <string.h>

#include "answers/sheet_text.h"
#include "base/pattern.h"
#include "port/port.h"

/* Each form has a site's value in the place of its @. */
static const struct {
    const char *form, *key;
} site_words[] = {
    {"@.sbatch", "name"},  {"--partition=@", "partition"}, {"--partition @", "partition"},
    {"-p @", "partition"}, {"`@` partition", "partition"}, {"partition `@`", "partition"},
    {"@", "gpu_request"},  {"@", "cuda_module"},           {"@", "python_module"},
};

/* Where a lesson's links lead from a working copy, whose exercises lie one folder higher. */
static const char *const links[][2] = {
    {"](../../jobs/templates", "](../templates"},
    {"](../../", "](../.warpshop/kit/"},
};

/* Gives each {key} the site's word, or the home site's where it has none. A shell's ${key} stays.
 */
static const char *fill_in(const char *text, const Site *home, const Site *site) {
    for (const char *const *key =
             WORDS("script", "partition", "gpu_request", "cuda_module", "python_module");
         *key; key++) {
        const char *word =
            text_equal(*key, "script") ? localise_name(HOME_SCRIPT, site) : site_value(site, *key);
        const char *blank = text_format("{%s}", *key);
        word = word ? word : site_value(home, *key);
        TextBuffer filled;
        text_open(&filled);
        for (const char *at; word && (at = strstr(text, blank)); text = at + strlen(blank))
            fprintf(filled.stream, "%.*s%s", (int)(at - text), text,
                    at > text && at[-1] == '$' ? blank : word);
        fputs(text, filled.stream);
        text = text_close(&filled);
    }
    return text;
}

static const char *localise_paragraph(const char *text, const Site *home, const Site *site) {
    /* A paragraph that compares the home site's flavours is an example, and stays whole. */
    bool is_example =
        home->other_flavours.count && strstr(text, home->other_flavours.items[0].name);
    for (size_t i = 0; i < COUNT_OF(site_words); i++) {
        const char *form = site_words[i].form, *key = site_words[i].key;
        if (site_value(home, key) && site_value(site, key) &&
            !(is_example && text_equal(key, "gpu_request")))
            text = text_replace(text, text_replace(form, "@", site_value(home, key)),
                                text_replace(form, "@", site_value(site, key)));
    }
    return fill_in(text, home, site);
}

const char *localise_text(const char *text, const Site *site) {
    const Site *home;
    if (site_find(HOME_SITE, &home))
        return text;
    site = site ? site : home;
    Strings paragraphs = {0};
    bool is_output = false; /* a text block was really printed, and stays as it was */
    for (const char *end; text; text = end ? end + 2 : NULL) {
        end = strstr(text, "\n\n");
        const char *paragraph = end ? text_slice(text, end - text) : text;
        is_output = is_output || text_starts(paragraph, "```text");
        LIST_ADD(&paragraphs, is_output ? paragraph : localise_paragraph(paragraph, home, site));
        is_output = is_output && !text_ends(paragraph, "```");
    }
    return text_join(paragraphs, "\n\n");
}

/* What no replacing of words can put right. */
static const char *site_remark(const char *lesson, const Site *site) {
    if (!site->has_slurm)
        return "> This copy is for a machine with no Slurm: pass over its commands, and\n"
               "> `module`. In place of `sbatch`, use `../warpshop run`; `../warpshop check`\n"
               "> gives the whole command for each job.\n\n";
    const Site *home;
    if (site_find(HOME_SITE, &home))
        return "";
    for (const char *const *key = WORDS("cuda_module", "python_module"); *key; key++)
        if (!site_value(site, *key) && site_value(home, *key) &&
            strstr(lesson, site_value(home, *key)))
            return text_format(
                "> This cluster has no module `%s`. Where the lesson loads it, type\n"
                "> the `module` lines of this exercise's job scripts instead.\n\n",
                site_value(home, *key));
    return "";
}

static const char *localise_page(const char *text, const Site *site, bool is_lesson) {
    text = localise_text(text, site);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        text = text_replace(text, links[i][0], links[i][1]);
    const char *body = strstr(text, "\n\n");
    if (!is_lesson || !body)
        return text;
    return text_format("%s\n\n%s%s", text_slice(text, body - text), site_remark(text, site),
                       body + 2);
}

const char *localise_order(const char *text, const char *exercise, Strings exercises) {
    const char *next = NULL;
    LIST_EACH (name, exercises)
        next = text_equal(*name, exercise) ? name[1] : next;
    Strings link;
    if (pattern_find("^Next: \\[[^]]*]\\(\\.\\./([^/)]+)/README\\.md\\).*(\n.+)*", text, &link) &&
        !text_equal(link.items[1], next))
        text = text_replace(text, link.items[0],
                            next ? text_format("Next: [%s](../%s/README.md).", next, next)
                                 : "That was the last exercise.");
    for (const char *rest = text;
         pattern_find("\\[([^][]*)]\\(\\.\\./([0-9][0-9]-[^/)]+)[^)]*\\)", rest, &link);
         rest = strstr(rest, link.items[0]) + strlen(link.items[0]))
        if (!strings_contain(exercises, link.items[2]))
            text = text_replace(text, link.items[0], link.items[1]);
    return text;
}

const char *localise_name(const char *name, const Site *site) {
    return text_equal(name, HOME_SCRIPT) ? text_format("%s.sbatch", site->name) : name;
}

bool is_job_script(const char *name) {
    return text_ends(name, ".sbatch") || text_ends(name, ".job");
}

static Problem port_text(const Script *script, const Site *from, const Site *to, Contents *contents,
                         Strings *notes) {
    Ported ported;
    TRY(port_script(script, from, to, &ported));
    *contents = (Contents){text_slice(ported.text, ported.size), ported.size};
    LIST_EACH (note, ported.notes)
        if (!strings_contain(*notes, *note))
            LIST_ADD(notes, *note);
    return NULL;
}

Problem localise_script(const char *path, const Site *from, const Site *to, Contents *contents,
                        Strings *notes) {
    Script script;
    TRY(script_read(path, &script));
    return port_text(&script, from, to, contents, notes);
}

Problem localise_file(const char *path, const Site *site, Contents *contents) {
    const char *name = path_name(path);
    if (is_job_script(name)) {
        const Site *home;
        Script script;
        Strings notes = {0}; /* for a script's author, which the student is not */
        TRY(site_find(HOME_SITE, &home));
        TRY(file_read_text(path, MIB, contents));
        const char *python = "module load {python_module}\n";
        const char *text =
            text_replace(text_unix_lines(contents->text), python,
                         text_format("%s%s\n", python, text_join(home->python_setup, "\n")));
        text = fill_in(text, home, home);
        script_parse(path, text, strlen(text), &script);
        return port_text(&script, home, site, contents, &notes);
    }
    TRY(file_read(path, LARGEST_STARTER, contents));
    bool is_sheet = text_equal(name, "answers.txt");
    if (text_ends(name, ".md") || is_sheet) {
        const char *page = is_sheet ? sheet_blanked(contents->text) : contents->text;
        contents->text =
            text_copy(localise_page(text_unix_lines(page), site, text_equal(name, "README.md")));
        contents->size = strlen(contents->text);
    }
    return NULL;
}
