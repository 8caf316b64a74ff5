#include "course/starters.h"

#include <string.h>
#include <unistd.h>

#include "base/pattern.h"
#include "base/report.h"
#include "course/localise.h"
#include "course/workspace.h"

static bool holds(const char *path, Contents contents) {
    Contents now;
    return !file_read(path, contents.size, &now) && now.size == contents.size &&
           memcmp(now.text, contents.text, now.size) == 0;
}

bool starters_untouched(const char *starter, const char *path, const Site *site) {
    Contents fresh;
    return !localise_file(starter, site, &fresh) && holds(path, fresh);
}

static Problem keep(const char *path) {
    const char *kept;
    TRY(file_keep(path, &kept));
    say("kept your %s as %s", path, path_name(kept));
    return NULL;
}

Problem starters_replace(const char *path, const char *text, size_t size, bool executable) {
    if (holds(path, (Contents){text_slice(text, size), size}))
        return NULL;
    if (file_exists(path))
        TRY(keep(path));
    return file_write(path, text, size, executable ? 0777 : 0666);
}

/* A checkout in which someone has worked also holds programs, outputs, other sites' scripts and
 * working copies, perhaps the very one that is being made. */
static bool is_starter(const char *path) {
    const char *name = path_name(path);
    if (pattern_find("^(build|runs|__pycache__)$|\\.(out|o|kept-[0-9]+)$|[~#]$", name, NULL) ||
        workspace_is_begun(path))
        return false;
    if (file_exists(path_join(path_folder(path), HOME_SCRIPT)) && text_ends(name, ".sbatch"))
        return text_equal(name, HOME_SCRIPT);
    Contents contents;
    bool is_program = access(path, X_OK) == 0 && !strchr(name, '.') && !folder_exists(path);
    return !is_program || (!file_read(path, MIB, &contents) && text_starts(contents.text, "#!") &&
                           !folder_glob(path_folder(path), text_format("%s.c*", name)).count);
}

/* An edited script is ported as it stands; any other edited file is left alone. */
static Problem update_file(const char *starter, const char *path, Contents fresh, Laying *laying) {
    Contents old;
    TRY(localise_file(starter, laying->old_site, &old));
    bool executable = access(path, X_OK) == 0;
    if (holds(path, old)) {
        laying->replaced++;
        return file_write(path, fresh.text, fresh.size, executable ? 0777 : 0666);
    }
    if (!is_job_script(path))
        return NULL;
    Contents ported;
    TRY(localise_script(path, laying->old_site, laying->site, &ported, &laying->notes));
    laying->replaced += !holds(path, ported);
    return starters_replace(path, ported.text, ported.size, executable);
}

static Problem lay_file(const char *starter, const char *folder, Laying *laying) {
    const char *path = path_join(folder, localise_name(path_name(starter), laying->site));
    if (laying->mode == LAY_UPDATE) {
        const char *old = path_join(folder, localise_name(path_name(starter), laying->old_site));
        if (!file_exists(path) && file_exists(old) && rename(old, path) != 0)
            return text_format("cannot rename %s: %m", old);
    }
    bool exists = file_exists(path);
    if (exists && laying->mode == LAY_MISSING)
        return NULL;
    Contents fresh;
    TRY(localise_file(starter, laying->site, &fresh));
    if (holds(path, fresh))
        return NULL;
    if (exists && laying->mode == LAY_UPDATE)
        return update_file(starter, path, fresh, laying);
    *(exists ? &laying->replaced : &laying->added) += 1;
    return starters_replace(path, fresh.text, fresh.size, access(starter, X_OK) == 0);
}

Problem starters_lay(const char *from, const char *to, Laying *laying) {
    TRY(folder_make(to));
    Strings paths = folder_glob(from, "*");
    LIST_EACH (path, paths) {
        if (!is_starter(*path))
            continue;
        if (folder_exists(*path))
            TRY(starters_lay(*path, path_join(to, path_name(*path)), laying));
        else
            TRY(lay_file(*path, to, laying));
    }
    return NULL;
}
