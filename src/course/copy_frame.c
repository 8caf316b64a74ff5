#include "course/copy_frame.h"

#include <string.h>
#include <sys/stat.h>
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

/* scp -r and cp -rL follow the link, and leave a whole kit in its place. */
static Problem put_aside(const char *folder) {
    const char *kept;
    int number = 1;
    do
        kept = text_format("%s.kept-%d", folder, number++);
    while (file_exists(kept));
    if (rename(folder, kept) != 0)
        return text_format("cannot rename %s: %m", folder);
    say("%s was a copy of a kit, not a link to one. It is now %s, which you may delete.", folder,
        path_name(kept));
    return NULL;
}

static Problem link_kit(const Workspace *workspace) {
    const char *link = workspace_file(workspace, "kit");
    struct stat status;
    if (text_equal(path_real(link), kit_root()))
        return NULL;
    if (lstat(link, &status) == 0 && S_ISDIR(status.st_mode))
        TRY(put_aside(link));
    unlink(link);
    return symlink(kit_root(), link) == 0 ? NULL : text_format("cannot make %s: %m", link);
}

Problem frame_lay(const Workspace *workspace) {
    TRY(link_kit(workspace));
    const char *command = path_real("/proc/self/exe") + strlen(path_join(kit_root(), ""));
    const char *script = text_format(launcher, command);
    const char *path = path_join(workspace->root, "warpshop");
    TRY(starters_replace(path, script, strlen(script)));
    TRY(file_let_run(path));
    const char *rules = path_join(workspace->root, "course.mk");
    return file_exists(rules) ? NULL : file_write(rules, course_mk, strlen(course_mk), 0666);
}
