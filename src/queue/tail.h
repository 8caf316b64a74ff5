/* Shows a file as it grows, until an interrupt. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "queue/interrupt.h"

typedef struct {
    const char *marker; /* text that tells that the file is whole, or NULL */
    bool quiet;         /* only look for the marker */
    time_t not_before;  /* a file last written before this is an earlier job's */
    off_t shown;
    bool saw_marker;
} Tail;

/* Shows the lines that are new; with `to_end`, an unfinished last one too. A file that is not there
 * yet has none. */
void tail_show(Tail *tail, const char *path, bool to_end);

/* The short sleep between two looks at a file. */
void tail_pause(void);
