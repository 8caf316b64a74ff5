#include "course/copy_site.h"

#include <string.h>

#include "base/process.h"
#include "course/starters.h"

static const char *ported_file(const Workspace *workspace) {
    return workspace_file(workspace, "site.ported");
}

static bool holds_text(const char *path, const char *text) {
    Contents contents;
    return !file_read(path, MIB, &contents) && text_equal(contents.text, text);
}

static bool is_edited(const Workspace *workspace) {
    Contents ported;
    return !file_read(ported_file(workspace), MIB, &ported) &&
           !holds_text(workspace->site_file, ported.text);
}

Problem copy_site_first(const char *option, const Site **site) {
    TRY(site_choose(option, workspace_find(".").site_file, site, NULL));
    if (*site)
        return NULL;
    if (!process_find("sbatch"))
        return site_find("local", site);
    return "this cluster is not one that the kit knows. Ask your instructor for its site file, or "
           "draft one with 'warpshop site detect', and give it with --site";
}

Problem copy_site_ported(const Workspace *workspace, const Site **site) {
    const char *ported = ported_file(workspace);
    return site_read(file_exists(ported) ? ported : workspace->site_file, site);
}

/* A file of an earlier kit, or of one that has moved, is looked for at the same place in this one.
 * NULL if it is nowhere. */
static const char *find_origin(const char *origin) {
    const char *old_kit = folder_above(origin, "mk/exercise.mk");
    if (old_kit) {
        const char *here =
            path_join(kit_root(), path_real(origin) + strlen(path_join(old_kit, "")));
        return file_exists(here) ? here : origin;
    }
    if (file_exists(origin))
        return origin;
    for (const char *tail = origin; (tail = strchr(tail, '/'));)
        if (file_exists(path_join(kit_root(), ++tail)))
            return path_join(kit_root(), tail);
    return NULL;
}

const char *copy_site_next(const Workspace *workspace, const Settings *settings) {
    const char *origin =
        settings->site_origin && !is_edited(workspace) ? find_origin(settings->site_origin) : NULL;
    return origin ? origin : workspace->site_file;
}

bool copy_site_differs(const Workspace *workspace, const Site *site) {
    const Site *ported;
    const char *text;
    return !copy_site_text(site, &text) && !copy_site_ported(workspace, &ported) &&
           !holds_text(ported->path, text);
}

Problem copy_site_text(const Site *site, const char **text) {
    Contents contents;
    TRY(file_read(site->path, MIB, &contents));
    *text = contents.text;
    if (site_values(site, "name").count)
        return NULL;
    const Entry *blank = section_entry(&site->document.top, "name");
    Strings lines = text_lines(text_unix_lines(*text));
    if (!blank)
        LIST_ADD(&lines, "");
    lines.items[blank ? (size_t)blank->line - 1 : lines.count - 1] =
        text_format("name = %s", site->name);
    *text = text_format("%s\n", text_join(lines, "\n"));
    const Site *named;
    return site_parse(site->path, *text, strlen(*text), &named)
               ? text_format("%s: '%s' cannot be a site's name; add a line such as 'name = ours'",
                             site->path, site->name)
               : NULL;
}

Problem copy_site_store(const Workspace *workspace, const Site *site, Settings *settings) {
    const char *text;
    TRY(copy_site_text(site, &text));
    /* An origin that cannot be reached today is tried again by the next update. */
    if (!text_equal(path_real(site->path), path_real(workspace->site_file)))
        settings->site_origin = path_real(site->path);
    else if (is_edited(workspace) || (settings->site_origin && find_origin(settings->site_origin)))
        settings->site_origin = NULL;
    if (file_exists(ported_file(workspace)) && !is_edited(workspace))
        TRY(file_write(workspace->site_file, text, strlen(text), 0666));
    TRY(starters_replace(workspace->site_file, text, strlen(text)));
    return file_write(ported_file(workspace), text, strlen(text), 0666);
}
