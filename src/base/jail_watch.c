#include "base/jail_watch.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"

enum { MOST_THREADS = 1024, LOOKS_A_SECOND = 50 };

/* Fields of /proc/PID/stat, counted from the one after the program's name. */
enum { PARENT = 1, THREADS = 17, RESIDENT_PAGES = 21 };

static Strings fields_of(const char *path) {
    char line[KIB] = "";
    FILE *file = fopen(path, "re");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    return text_split(strrchr(line, ')') ? strrchr(line, ')') + 1 : "", " ");
}

static long field(Strings fields, size_t index) {
    return index < fields.count ? strtol(fields.items[index], NULL, 10) : 0;
}

static pid_t child_of(pid_t parent) {
    Strings processes = folder_glob("/proc", "[0-9]*/stat");
    LIST_EACH (path, processes)
        if (field(fields_of(*path), PARENT) == parent)
            return (pid_t)strtol(*path + strlen("/proc/"), NULL, 10);
    return 0;
}

static double bytes_stored(const char *folder) {
    struct statfs use;
    return statfs(folder, &use) ? 0 : (double)(use.f_blocks - use.f_bfree) * (double)use.f_bsize;
}

typedef enum { WITHIN_LIMITS, TOO_MANY, TOO_LARGE } Excess;

static Excess look(const JailWatch *watch) {
    const char *root = text_format("/proc/%d/root", watch->first), *proc = path_join(root, "proc");
    struct stat ours, its;
    /* Until bubblewrap has made the jail, these are the whole machine's processes. */
    if (stat("/proc", &ours) || stat(proc, &its) || ours.st_dev == its.st_dev)
        return WITHIN_LIMITS;
    Strings processes = folder_glob(proc, "[0-9]*");
    if ((long)processes.count > watch->most_processes)
        return TOO_MANY;
    long threads = 0;
    double bytes = bytes_stored(path_join(root, "tmp")) + bytes_stored(path_join(root, "dev/shm"));
    LIST_EACH (process, processes) {
        Strings fields = fields_of(path_join(*process, "stat"));
        threads += field(fields, THREADS);
        bytes += (double)field(fields, RESIDENT_PAGES) * getpagesize();
    }
    return threads > MOST_THREADS                        ? TOO_MANY
           : bytes > (double)watch->most_gib * KIB * MIB ? TOO_LARGE
                                                         : WITHIN_LIMITS;
}

const char *jail_overrun(pid_t bubblewrap, void *context) {
    JailWatch *watch = context;
    if (clock_seconds() < watch->next_look)
        return NULL;
    PoolMark mark = pool_mark();
    watch->first = watch->first ? watch->first : child_of(bubblewrap);
    Excess excess = watch->first ? look(watch) : WITHIN_LIMITS;
    pool_release(mark);
    watch->next_look = clock_seconds() + 1.0 / LOOKS_A_SECOND;
    if (excess == TOO_MANY)
        return text_format("it started more than %ld processes, or %d threads",
                           watch->most_processes, MOST_THREADS);
    return excess ? text_format("it used more than %ld GiB of memory", watch->most_gib) : NULL;
}
