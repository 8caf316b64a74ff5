/* A file server with no locks, which stops at the first use of answers.txt.kept-1 until the file
 * called "paused" is removed. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void pause_at(const char *path) {
    static int done;
    if (!strstr(path, "answers.txt.kept-1") || done++)
        return;
    fclose(fopen("paused", "w"));
    while (faccessat(AT_FDCWD, "paused", F_OK, 0) == 0)
        usleep(10000);
}

int lockf(int descriptor, int command, off_t length) {
    return 0;
}

int access(const char *path, int mode) {
    int result = faccessat(AT_FDCWD, path, mode, 0);
    pause_at(path);
    return result;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    pause_at(path);
    return openat(AT_FDCWD, path, flags, mode);
}
