#include "course/copy.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "base/report.h"
#include "course/progress.h"
#include "course/settings.h"
#include "course/starters.h"
#include "slurm/commands.h"

static const char course_mk[] =
    "# Each exercise's Makefile includes this, which leads to the kit's rules.\n"
    "KIT := ../.warpshop/kit\n"
    "SITE ?= ../.warpshop/site\n"
    "include $(KIT)/mk/exercise.mk\n";

static const char launcher[] =
    "#!/bin/sh\n"
    "# Starts warpshop, even after 'module purge' has taken it out of PATH.\n"
    "command=$(dirname \"$(readlink -f \"$0\")\")/.warpshop/kit/%s\n"
    "if [ ! -x \"$command\" ]; then\n"
    "    echo \"warpshop: the kit has moved; run its 'warpshop init' on this folder again\" >&2\n"
    "    exit 2\n"
    "fi\n"
    "WARPSHOP_LAUNCHER=$0 exec \"$command\" \"$@\"\n";

/* The site as it was when the scripts were last ported: --update ports them from it. */
static const char ported_site[] = "site.ported";

static bool same_contents(const char *a, const char *b) {
    Contents first, second;
    return !file_read(a, MIB, &first) && !file_read(b, MIB, &second) &&
           text_equal(first.text, second.text);
}

static Problem choose_first_site(const char *option, const Site **site) {
    TRY(site_choose(option, site, NULL));
    if (*site)
        return NULL;
    if (!process_find("sbatch"))
        return site_find("local", site);
    return "this cluster is not one that the kit knows. Ask your instructor for its site file, or "
           "draft one with 'warpshop site detect', and give it with --site";
}

/* Of a copy that is already there. */
static Problem choose_next_site(const CopyRequest *request, const Workspace *workspace,
                                const Settings *settings, Laying *laying) {
    const char *ported = workspace_file(workspace, ported_site);
    TRY(site_read(file_exists(ported) ? ported : workspace->site_file, &laying->old_site));
    bool edited = !same_contents(laying->old_site->path, workspace->site_file);
    const char *next = request->site                      ? request->site
                       : edited || !settings->site_origin ? workspace->site_file
                                                          : settings->site_origin;
    if (request->update)
        return site_find(next, &laying->site);
    laying->site = laying->old_site;
    const Site *wanted;
    Problem problem = site_find(next, &wanted);
    if (request->site && (problem || !text_equal(wanted->name, laying->site->name)))
        return problem ? problem
                       : text_format("%s is for the site %s; add --update to move it to %s",
                                     request->folder, laying->site->name, wanted->name);
    if (!problem && !same_contents(wanted->path, laying->site->path))
        say("%s has changed; add --update to carry that into your scripts", wanted->path);
    return NULL;
}

static Problem link_kit(const Workspace *workspace) {
    const char *link = workspace_file(workspace, "kit");
    if (text_equal(path_real(link), kit_root()))
        return NULL;
    unlink(link);
    return symlink(kit_root(), link) == 0 ? NULL : text_format("cannot make %s: %m", link);
}

static Problem lay_frame(const Workspace *workspace) {
    TRY(link_kit(workspace));
    const char *command = path_real("/proc/self/exe") + strlen(path_join(kit_root(), ""));
    const char *script = text_format(launcher, command);
    TRY(starters_replace(path_join(workspace->root, "warpshop"), script, strlen(script), true));
    const char *rules = path_join(workspace->root, "course.mk");
    return file_exists(rules) ? NULL : file_write(rules, course_mk, strlen(course_mk), 0666);
}

static Problem lay_course(const Workspace *workspace, Laying *laying) {
    Strings names = exercise_names();
    LIST_EACH (name, names)
        TRY(starters_lay(text_format("%s/exercises/%s", kit_root(), *name),
                         path_join(workspace->root, *name), laying));
    const char *templates = path_join(kit_root(), "jobs/templates");
    return starters_lay(templates, path_join(workspace->root, "templates"), laying);
}

/* The copy's site file has another name than the site, so it must state its name itself. */
static Problem named_site_text(const Site *site, const char **text) {
    Contents contents;
    TRY(file_read(site->path, MIB, &contents));
    *text = contents.text;
    if (site_values(site, "name").count)
        return NULL;
    const Entry *blank = section_entry(&site->document.top, "name");
    Strings lines = text_lines(text_replace(text_replace(*text, "\r\n", "\n"), "\r", "\n"));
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

static Problem store_site(const Workspace *workspace, const Site *site, const char *text,
                          Settings *settings) {
    const char *ported = workspace_file(workspace, ported_site);
    bool is_own = text_equal(path_real(site->path), path_real(workspace->site_file));
    settings->site_origin = is_own ? NULL : path_real(site->path);
    if (same_contents(workspace->site_file, ported))
        TRY(file_write(workspace->site_file, text, strlen(text), 0666));
    TRY(starters_replace(workspace->site_file, text, strlen(text), false));
    return file_write(ported, text, strlen(text), 0666);
}

static const char *class_folder_for(const char *typed) {
    if (text_equal(typed, "none"))
        return NULL;
    /* Anyone may add a file, and only its owner may replace it, as in /tmp. */
    if (mkdir(typed, S_IRWXU) == 0 && chmod(typed, S_ISVTX | ACCESSPERMS) == 0)
        say("made the class folder %s; if it should have been there already, check its name",
            typed);
    const char *real = path_real(typed), *here = path_real(".");
    return real ? real : *typed == '/' || !here ? typed : path_join(here, typed);
}

static void report(const CopyRequest *request, const Laying *laying) {
    LIST_EACH (note, laying->notes)
        say("note: %s", *note);
    if (!laying->old_site)
        say("Made your working copy in %s, for the site %s. Next:\n  cd %s\n  ./warpshop list",
            request->folder, laying->site->name, text_shell_word(request->folder));
    else if (request->update)
        say("%s is up to date for the site %s. Files changed: %ld; added: %ld.", request->folder,
            laying->site->name, laying->replaced, laying->added);
    else
        say("%s was already a working copy, and your work is as it was. Files added: %ld.",
            request->folder, laying->added);
    const char *account = site_value(laying->site, "account");
    const char *help = site_value(laying->site, "account_help");
    if (account && is_placeholder(account))
        say("No job can run until you set your own account%s.\n"
            "Replace %s in .warpshop/site, then type: ./warpshop init . --update",
            help ? text_format(" (%s)", help) : "", account);
}

/* The kit or the working copy that this folder, with the files that it holds, belongs to. */
static const char *owner_of(const char *folder) {
    if (workspace_is_begun(folder) || !folder_glob(folder, "*").count)
        return NULL;
    if (text_starts(path_join(folder, ""), path_join(kit_root(), "")))
        return "the kit's own folder";
    const char *copy = workspace_copy_above(folder);
    return copy ? text_format("part of the working copy in %s", copy) : NULL;
}

static Problem check_class_folder(const char *typed) {
    if (typed && !text_equal(typed, "none") &&
        (!*typed || (file_exists(typed) && !folder_exists(typed))))
        return text_format("--class takes your instructor's folder, or 'none', and '%s' is neither",
                           typed);
    return NULL;
}

static Problem check_place(const CopyRequest *request, bool exists) {
    const char *real = path_real(request->folder);
    if (!*request->folder)
        return "the working copy needs a folder's name";
    if (real && !folder_exists(real))
        return text_format("%s is a file; give the name of a folder", request->folder);
    const char *owner = real ? owner_of(real) : NULL;
    if (owner)
        return text_format("%s is %s; give another, such as ~/gpu-course", request->folder, owner);
    if (request->update && !exists)
        return text_format("%s is not a working copy; leave out --update to make one",
                           request->folder);
    return NULL;
}

Problem copy_make(CopyRequest request) {
    Workspace workspace = workspace_copy_at(request.folder);
    bool exists = file_exists(workspace.site_file);
    TRY(check_place(&request, exists));
    TRY(check_class_folder(request.class_folder));
    Settings settings;
    TRY(settings_read(&workspace, &settings));
    Laying laying = {.mode = request.update ? LAY_UPDATE : LAY_MISSING};
    TRY(exists ? choose_next_site(&request, &workspace, &settings, &laying)
               : choose_first_site(request.site, &laying.site));
    const char *site_text;
    TRY(named_site_text(laying.site, &site_text));

    TRY(folder_make(workspace_file(&workspace, "")));
    TRY(lay_frame(&workspace));
    TRY(lay_course(&workspace, &laying));
    /* Last, so that an update that is interrupted can be run again. */
    if (!exists || request.update)
        TRY(store_site(&workspace, laying.site, site_text, &settings));
    if (request.class_folder)
        settings.class_folder = class_folder_for(request.class_folder);
    TRY(settings_write(&workspace, &settings));
    progress_begin(&workspace);
    if (!request.quiet)
        report(&request, &laying);
    return NULL;
}
