/* Taking turns with other commands. A lock ends with its process, however that ends. */
#pragma once

#include "base/status.h"

typedef struct {
    int descriptor;
} Lock;

/* Waits for the file's lock, for at most that long, and says so if the wait is noticeable. A file
 * system with no locks, as Lustre can be mounted, lets everybody through. */
Problem lock_take(const char *path, double most_seconds, Lock *lock);

/* Harmless for a lock that was not taken, or is released already. */
void lock_release(Lock *lock);
