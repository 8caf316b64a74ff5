#include "course/workspace.h"

#include <stdlib.h>

#include "base/files.h"

static const char state_folder[] = ".warpshop";

Workspace workspace_copy_at(const char *root) {
    Workspace workspace = {.root = root, .is_copy = true};
    workspace.site_file = workspace_file(&workspace, "site");
    return workspace;
}

const char *workspace_copy_above(const char *start) {
    return folder_above(start, path_join(state_folder, "site"));
}

/* Somebody's notes may well be called course.txt, so that name alone is not enough. */
const char *workspace_course_above(const char *start) {
    const char *root = folder_above(start, COURSE_FILE);
    return root && folder_exists(path_join(root, "exercises")) ? root : NULL;
}

bool workspace_is_begun(const char *folder) {
    return folder_exists(path_join(folder, state_folder));
}

Workspace workspace_find(const char *folder) {
    const char *root = workspace_copy_above(folder), *launcher = getenv("WARPSHOP_LAUNCHER");
    if (!root && launcher)
        root = workspace_copy_above(launcher);
    if (root)
        return workspace_copy_at(root);
    const char *course = workspace_course_above(folder);
    /* In the checkout that it was installed from, a kit still gives its installed course. */
    if (course && !file_exists(path_join(course, "mk/exercise.mk")))
        return (Workspace){.root = path_join(course, "exercises"), .course = course};
    return (Workspace){.root = path_join(kit_root(), "exercises")};
}

const char *workspace_file(const Workspace *workspace, const char *name) {
    return path_join(path_join(workspace->root, state_folder), name);
}

Problem workspace_lock(const Workspace *workspace, Lock *lock) {
    enum { MOST_SECONDS = 10 };
    return lock_take(workspace_file(workspace, "lock"), MOST_SECONDS, lock);
}

const char *workspace_command(void) {
    const char *launcher = getenv("WARPSHOP_LAUNCHER");
    return launcher ? text_shell_word(launcher) : "warpshop";
}
