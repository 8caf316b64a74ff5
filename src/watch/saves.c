#include "watch/saves.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/among.h"
#include "base/files.h"

enum { DEEPEST = 3, MOST_LOOKED_AT = 2000 };

static bool is_litter(const char *name) {
    return strchr(".#", *name) || text_ends(name, "~") || among(name, "build runs __pycache__");
}

/* NFS answers stat from a cache for up to a minute, but asks its server at each open. An old job's
 * output is not worth that. */
static bool look_at(int folder, const char *name, struct stat *about) {
    if (fstatat(folder, name, about, 0) != 0)
        return false;
    int file = S_ISREG(about->st_mode) && !text_ends(name, ".out")
                   ? openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC)
                   : -1;
    if (file >= 0) {
        fstat(file, about);
        close(file);
    }
    return true;
}

static uint64_t fingerprint(const char *path, int depth, int *looks_left) {
    DIR *folder = opendir(path);
    uint64_t sum = 0;
    Strings below = {0};
    struct stat about;
    for (struct dirent *entry; folder && *looks_left > 0 && (entry = readdir(folder));) {
        if (is_litter(entry->d_name) || !look_at(dirfd(folder), entry->d_name, &about))
            continue;
        --*looks_left;
        if (S_ISDIR(about.st_mode) && depth > 0)
            LIST_ADD(&below, path_join(path, entry->d_name));
        if (!S_ISREG(about.st_mode))
            continue;
        char *facts = text_format("%s %ju %jd %jd.%ld", entry->d_name, (uintmax_t)about.st_ino,
                                  (intmax_t)about.st_size, (intmax_t)about.st_ctim.tv_sec,
                                  about.st_ctim.tv_nsec);
        sum += contents_checksum((Contents){facts, strlen(facts)});
    }
    if (folder)
        closedir(folder);
    LIST_EACH (inner, below)
        sum += fingerprint(*inner, depth - 1, looks_left);
    return sum;
}

uint64_t saves_fingerprint(const char *folder) {
    PoolMark mark = pool_mark();
    int looks_left = MOST_LOOKED_AT;
    uint64_t sum = fingerprint(folder, DEEPEST, &looks_left);
    sum += fingerprint(path_join(folder, ".."), 0, &looks_left);
    pool_release(mark);
    return sum;
}
