#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_COPY = 256 * MIB, OPEN_FOLDERS = 16, CKSUM_POLYNOMIAL = 0x04c11db7 };

static Problem cannot(const char *action, const char *path) {
    return text_format("cannot %s %s: %m", action, path);
}

char *path_join(const char *folder, const char *name) {
    return text_format("%s%s%s", folder, text_ends(folder, "/") ? "" : "/", name);
}

const char *path_name(const char *path) {
    return basename(text_copy(path));
}

char *path_folder(const char *path) {
    return text_copy(dirname(text_copy(path)));
}

char *path_real(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? text_copy(real) : NULL;
}

bool path_within(const char *path, const char *folder) {
    return path && folder && text_starts(path_join(path, ""), path_join(folder, ""));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *folder_above(const char *start, const char *name) {
    const char *folder = path_real(start);
    while (folder && !file_exists(path_join(folder, name)))
        folder = text_equal(folder, "/") ? NULL : path_folder(folder);
    return folder;
}

Strings folder_glob(const char *folder, const char *pattern) {
    for (const char *const *special = WORDS("\\", "*", "?", "["); *special; special++)
        folder = text_replace(folder, *special, text_format("\\%s", *special));
    Strings paths = {0};
    glob_t found;
    if (glob(path_join(folder, pattern), 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            LIST_ADD(&paths, text_copy(found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static Problem read_open(FILE *file, const char *path, size_t limit, Contents *contents) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return cannot("read", path);
    if (!S_ISREG(status.st_mode))
        return text_format("cannot read %s: it is %s", path,
                           S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    if ((size_t)status.st_size > limit)
        return text_format("cannot read %s: it has %lld bytes, and the limit is %zu", path,
                           (long long)status.st_size, limit);
    contents->text = pool_alloc(status.st_size + 1);
    contents->size = fread(contents->text, 1, status.st_size, file);
    return ferror(file) ? cannot("read", path) : NULL;
}

Problem file_read(const char *path, size_t limit, Contents *contents) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r");
    if (!file)
        return cannot("read", path);
    Problem problem = read_open(file, path, limit, contents);
    fclose(file);
    return problem;
}

Problem file_read_text(const char *path, size_t limit, Contents *contents) {
    TRY(file_read(path, limit, contents));
    return strlen(contents->text) < contents->size
               ? text_format("%s is not plain text: save it as UTF-8, not UTF-16", path)
               : NULL;
}

/* A file that takes another's place is open to nobody that the other was closed to. */
static bool set_access(int descriptor, const char *replaced, mode_t mode) {
    struct stat old;
    if (stat(replaced, &old) != 0 || !S_ISREG(old.st_mode)) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, mode & ~mask) == 0;
    }
    bool same_group = fchown(descriptor, -1, old.st_gid) == 0;
    return fchmod(descriptor, old.st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO)) == 0;
}

/* Fills and closes a new file, which is removed if that fails. `path` is the one that it is for. */
static Problem fill(int descriptor, const char *made, const char *path, Contents contents,
                    mode_t mode) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return cannot("write", path);
    bool written = fwrite(contents.text, 1, contents.size, file) == contents.size &&
                   set_access(descriptor, path, mode);
    if (fclose(file) == 0 && written)
        return NULL;
    Problem problem = cannot("write", path);
    unlink(made);
    return problem;
}

Problem file_write(const char *path, const void *data, size_t size, mode_t mode) {
    char *temporary = path_join(path_folder(path), ".writing-XXXXXX");
    TRY(fill(mkstemp(temporary), temporary, path, (Contents){(char *)data, size}, mode));
    if (rename(temporary, path) == 0)
        return NULL;
    Problem problem = cannot("write", path);
    unlink(temporary);
    return problem;
}

Problem file_save(const char *path, const char *text) {
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return file_write(path, text, strlen(text), 0666);
    FILE *file = fopen(path, "we");
    bool written = file && fputs(text, file) != EOF;
    return file && fclose(file) == 0 && written ? NULL : cannot("write", path);
}

Problem file_copy(const char *from, const char *to) {
    Contents contents = {0};
    TRY(file_read(from, LARGEST_COPY, &contents));
    return file_write(to, contents.text, contents.size, access(from, X_OK) == 0 ? 0777 : 0666);
}

/* Making the file claims its name, even against another command that is doing the same. */
Problem file_keep(const char *path, const char **kept) {
    Contents contents = {0};
    TRY(file_read(path, LARGEST_COPY, &contents));
    int descriptor, number = 1;
    do {
        *kept = text_format("%s.kept-%d", path, number++);
        descriptor = open(*kept, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor < 0 ? cannot("write", *kept)
                          : fill(descriptor, *kept, path, contents, S_IRUSR | S_IWUSR);
}

Problem file_let_run(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return cannot("read", path);
    mode_t readers = status.st_mode & (S_IRUSR | S_IRGRP | S_IROTH);
    if (status.st_mode & S_IXUSR || chmod(path, (status.st_mode & ACCESSPERMS) | readers >> 2) == 0)
        return NULL;
    return cannot("set the run bit of", path);
}

static uint32_t add_byte(uint32_t crc, unsigned char byte) {
    crc ^= (uint32_t)byte << 24;
    for (int bit = 0; bit < 8; bit++)
        crc = crc << 1 ^ (crc >> 31 ? CKSUM_POLYNOMIAL : 0);
    return crc;
}

uint32_t contents_checksum(Contents contents) {
    uint32_t crc = 0;
    for (size_t i = 0; i < contents.size; i++)
        crc = add_byte(crc, contents.text[i]);
    for (size_t size = contents.size; size; size >>= 8)
        crc = add_byte(crc, size & 0xff);
    return ~crc;
}

Problem folder_make(const char *path) {
    char *partial = text_format("%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (!folder_exists(partial) && mkdir(partial, 0777) != 0 && !folder_exists(partial))
            return cannot("make the folder", partial);
    }
    return NULL;
}

/* Outside the pool, since it must outlive every release. */
static char scratch_root[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static pid_t sweeper;

static void remove_scratch(void) {
    folder_remove(scratch_root);
    if (sweeper > 0 && kill(sweeper, SIGKILL) == 0)
        waitpid(sweeper, NULL, 0);
}

/* A signal, such as Ctrl-C's, ends us without atexit. This process outlives it, and sees our end of
 * a pipe close. */
static void start_sweeper(void) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    sweeper = fork();
    if (sweeper == 0) {
        setsid();
        close(ends[1]);
        if (read(ends[0], &(char){0}, 1) == 0)
            folder_remove(scratch_root);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
}

Problem folder_scratch(const char **path) {
    if (!*scratch_root) {
        const char *parent = getenv("TMPDIR");
        char *root = path_join(parent && *parent ? parent : "/tmp", "warpshop-XXXXXX");
        if (!mkdtemp(root) || !realpath(root, scratch_root))
            return cannot("make a scratch folder in", path_folder(root));
        atexit(remove_scratch);
        start_sweeper();
    }
    *path = mkdtemp(path_join(scratch_root, "XXXXXX"));
    return *path ? NULL : cannot("make a scratch folder in", scratch_root);
}

const char *kit_root(void) {
    const char *root = folder_above("/proc/self/exe", "mk/");
    return root ? root : "/";
}
