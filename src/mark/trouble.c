#include "mark/trouble.h"

#include <string.h>

#include "base/text.h"

enum { LONGEST_QUOTE = 200 };

static const char *const signs[] = {
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "Read-only file system",
    "Input/output error",
    "Stale file handle",
    "mktemp: ",
    "Cannot create temporary file",
    "Could not open output file",
    "error while writing",
    "fatal error: when writing output",
    "fatal error: error writing to",
    "fatal error: error closing",
    "virtual memory exhausted",
    "out of memory allocating",
    "Killed signal terminated program",
    "fork: Resource temporarily unavailable",
    "fork: Cannot allocate memory",
    "DUE TO NODE FAILURE",
    "DUE TO PREEMPTION",
};

const char *trouble_in(const char *output) {
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *start = strstr(output, signs[i]), *end = start ? strchrnul(start, '\n') : NULL;
        if (!start)
            continue;
        while (start > output && start[-1] != '\n' && end - start < LONGEST_QUOTE)
            start--;
        return text_format("%.*s", LONGEST_QUOTE, text_trim(text_slice(start, end - start)));
    }
    return NULL;
}
