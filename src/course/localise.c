#include "course/localise.h"

#include <string.h>

#include "answers/sheet_text.h"
#include "base/pattern.h"
#include "port/port.h"

/* Where a lesson's links lead from a working copy, whose exercises lie one folder higher. */
static const char *const links[][2] = {
    {"](../../jobs/templates", "](../templates"},
    {"](../../", "](../.warpshop/kit/"},
};

/* What no replacing of words can put right. */
static const char *site_remarks(const char *lesson, const Site *site) {
    if (!site->has_slurm)
        return "> This copy is for a machine with no Slurm: pass over its commands, and\n"
               "> `module`. In place of `sbatch`, use `../warpshop run`; `../warpshop check`\n"
               "> gives the whole command for each job. If it has no GPU either, first type\n"
               "> `export BACKEND=cpu`: jobs then run on the CPU model, which measures no speed.\n\n";
    Strings remarks = {0};
    if (!site->partition && strstr(lesson, "`--partition`"))
        LIST_ADD(&remarks,
                 "> Jobs on this cluster name no partition: leave `--partition` out.\n\n");
    if (site->gpu_required && strstr(lesson, " --gres=none "))
        LIST_ADD(&remarks, "> This cluster runs no job without a GPU. Do not submit the one with\n"
                           "> `--gres=none`: read what it printed elsewhere.\n\n");
    for (const char *const *key = WORDS("cuda_module", "python_module"); *key; key++) {
        const char *module = home_text(text_format("{%s}", *key));
        if (!site_value(site, *key) && strstr(lesson, text_format("load %s", module)))
            LIST_ADD(
                &remarks,
                text_format("> This cluster has no module `%s`. Where the lesson loads it, type\n"
                            "> the `module` lines of this exercise's job scripts instead.\n\n",
                            module));
    }
    return text_join(remarks, "");
}

static const char *localise_page(const char *text, const Site *site, bool is_lesson) {
    text = localise_text(text, site);
    for (size_t i = 0; i < COUNT_OF(links); i++)
        text = text_replace(text, links[i][0], links[i][1]);
    const char *body = strstr(text, "\n\n");
    if (!is_lesson || !body)
        return text;
    return text_format("%s\n\n%s%s", text_slice(text, body - text), site_remarks(text, site),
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

static Problem localise_job(const char *path, const Site *site, Contents *contents) {
    const Site *home;
    Script script;
    Strings notes = {0}; /* for a script's author, which the student is not */
    TRY(site_find(HOME_SITE, &home));
    TRY(file_read_text(path, MIB, contents));
    const char *python = "module load {python_module}\n";
    const char *text =
        text_replace(text_unix_lines(contents->text), python,
                     text_format("%s%s\n", python, text_join(home->python_setup, "\n")));
    text = home_text(text);
    script_parse(path, text, strlen(text), &script);
    return port_text(&script, home, site, contents, &notes);
}

Problem localise_file(const char *path, const Site *site, Contents *contents) {
    const char *name = path_name(path);
    if (is_job_script(name))
        return localise_job(path, site, contents);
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

Problem localise_solved(const char *path, const Site *site, Contents *contents) {
    const char *name = path_name(path);
    TRY(file_read(path, LARGEST_STARTER, contents));
    /* A script that a student repairs may have any name. */
    if (is_job_script(name) ||
        (text_starts(contents->text, "#!") && strstr(contents->text, "\n#SBATCH")))
        return localise_job(path, site, contents);
    if (text_ends(name, ".md") || text_equal(name, "answers.txt")) {
        contents->text = text_copy(localise_text(text_unix_lines(contents->text), site));
        contents->size = strlen(contents->text);
    }
    return NULL;
}
