/* Files and folders. A Problem names the path and the system's reason. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/status.h"
#include "base/text.h"

enum { KIB = 1024, MIB = 1024 * KIB };

/* A file's bytes, with a NUL after them. There may be NULs among them too. */
typedef struct {
    char *text;
    size_t size;
} Contents;

/* As POSIX cksum gives it. */
uint32_t contents_checksum(Contents contents);

char *path_join(const char *folder, const char *name);
const char *path_name(const char *path);
char *path_folder(const char *path);

/* With links resolved, or NULL if there is no such file. */
char *path_real(const char *path);

/* Whether it is that folder or lies below it, going by the two names alone. */
bool path_within(const char *path, const char *folder);

bool file_exists(const char *path);
bool folder_exists(const char *path);

/* The real path of the nearest folder that holds `name`, from `start` upwards; or NULL. */
const char *folder_above(const char *start, const char *name);

/* The paths in `folder` that match a glob pattern, sorted. Only the pattern can hold wildcards. */
Strings folder_glob(const char *folder, const char *pattern);

/* Reads a regular file of at most `limit` bytes. It never waits on a pipe or a device. */
Problem file_read(const char *path, size_t limit, Contents *contents);

/* The same for text: a file with NULs in it, as UTF-16 has, is refused. */
Problem file_read_text(const char *path, size_t limit, Contents *contents);

/* Replaces the file in one step, so that no reader sees half of it. It keeps its permissions; a
 * new one gets `mode`, less the umask. */
Problem file_write(const char *path, const void *data, size_t size, mode_t mode);

/* Writes where a user has asked: as file_write, but through a link, and into a pipe or device. */
Problem file_save(const char *path, const char *text);

/* Copies a file, writable by its owner and executable if the original is. */
Problem file_copy(const char *from, const char *to);

/* Copies a user's file to the first free PATH.kept-N, as private as it was, and gives that name. */
Problem file_keep(const char *path, const char **kept);

/* Lets whoever may read a file run it, unless its owner already may. */
Problem file_let_run(const char *path);

/* As mkdir -p. */
Problem folder_make(const char *path);

/* As rm -rf: it follows no link. */
void folder_remove(const char *path);

/* A new private folder under $TMPDIR, which is removed however the command ends. */
Problem folder_scratch(const char **path);

/* The kit that this command belongs to: the nearest folder above it that holds mk/. */
const char *kit_root(void);
