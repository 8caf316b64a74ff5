/* Noticing that a student has saved a file. It looks, and waits for no event, because a shared file
 * system sends none for what another machine writes. */
#pragma once

#include <stdint.h>

/* A number that changes when a file does: in that folder or below it, or just above it. What
 * builds and editors leave behind does not count. */
uint64_t saves_fingerprint(const char *folder);
