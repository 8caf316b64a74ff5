#include "course/localise.h"

#include <string.h>

#include "answers/sheet_text.h"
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
    return text;
}

const char *localise_text(const char *text, const Site *site) {
    const Site *home;
    if (!site || site_find(HOME_SITE, &home))
        return text;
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

const char *localise_name(const char *name, const Site *site) {
    return text_equal(name, HOME_SCRIPT) ? text_format("%s.sbatch", site->name) : name;
}

bool is_job_script(const char *name) {
    return text_ends(name, ".sbatch") || text_ends(name, ".job");
}

Problem localise_script(const char *path, const Site *from, const Site *to, Contents *contents,
                        Strings *notes) {
    Script script;
    Ported ported;
    TRY(script_read(path, &script));
    TRY(port_script(&script, from, to, &ported));
    *contents = (Contents){text_slice(ported.text, ported.size), ported.size};
    LIST_EACH (note, ported.notes)
        if (!strings_contain(*notes, *note))
            LIST_ADD(notes, *note);
    return NULL;
}

Problem localise_file(const char *path, const Site *site, Contents *contents) {
    const char *name = path_name(path);
    if (is_job_script(name)) {
        const Site *home;
        Strings notes = {0}; /* for a script's author, which the student is not */
        TRY(site_find(HOME_SITE, &home));
        return localise_script(path, home, site, contents, &notes);
    }
    TRY(file_read(path, LARGEST_STARTER, contents));
    bool is_sheet = text_equal(name, "answers.txt");
    if (text_ends(name, ".md") || is_sheet) {
        const char *page = is_sheet ? sheet_blanked(contents->text) : contents->text;
        contents->text = text_copy(localise_page(page, site, text_equal(name, "README.md")));
        contents->size = strlen(contents->text);
    }
    return NULL;
}
