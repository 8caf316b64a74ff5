#include "course/copy_frame.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/report.h"
#include "course/starters.h"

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

/* scp -r and cp -rL follow the link, and leave a whole folder in its place. */
static Problem put_aside(const char *folder) {
    const char *kept;
    int number = 1;
    do
        kept = text_format("%s.kept-%d", folder, number++);
    while (file_exists(kept));
    if (rename(folder, kept) != 0)
        return text_format("cannot rename %s: %m", folder);
    say("%s was a copy of a %s, not a link to one. It is now %s, which you may delete.", folder,
        path_name(folder), path_name(kept));
    return NULL;
}

/* With no target there is no link. */
static Problem set_link(const Workspace *workspace, const char *name, const char *target) {
    const char *link = workspace_file(workspace, name);
    char now[PATH_MAX] = "";
    if (readlink(link, now, sizeof now - 1) > 0 && text_equal(now, target))
        return NULL;
    if (!*now && folder_exists(link)) {
        if (text_equal(path_real(link), target))
            return NULL;
        TRY(put_aside(link));
    }
    unlink(link);
    return !target || symlink(target, link) == 0 ? NULL : text_format("cannot make %s: %m", link);
}

/* The kit's own courses are reached through the kit's link, so that they move with it. */
static const char *course_target(const char *course) {
    bool is_installed = !text_equal(course_default(), kit_root());
    if (text_equal(course, course_default()))
        return is_installed ? "kit/" INSTALLED_COURSE : NULL;
    return text_equal(course, kit_root()) ? "kit" : course;
}

Problem frame_lay(const Workspace *workspace, const char *course) {
    TRY(set_link(workspace, "kit", kit_root()));
    TRY(set_link(workspace, "course", course_target(course)));
    const char *command = path_real("/proc/self/exe") + strlen(path_join(kit_root(), ""));
    const char *script = text_format(launcher, command);
    const char *path = path_join(workspace->root, "warpshop");
    TRY(starters_replace(path, script, strlen(script)));
    TRY(file_let_run(path));
    const char *rules = path_join(workspace->root, "course.mk");
    return file_exists(rules) ? NULL : file_write(rules, course_mk, strlen(course_mk), 0666);
}
