/* The `source:` lines that tie a verdict to the files that it was made from. Each program's lines
 * stand together. */
#pragma once

#include "base/files.h"

/* The line that Make prints for a file: "source: CHECKSUM BYTES NAME", as POSIX cksum. */
Problem sources_line(const char *folder, const char *name, const char **line);
const char *sources_line_for(const char *name, Contents contents);

/* NULL if the named files, and all that went into a program with them, are in `folder` as the lines
 * in `text` say. Otherwise what differs, to follow "job 77 ". */
const char *sources_change(const char *text, Strings names, const char *folder);
