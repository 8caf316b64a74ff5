// Running the worker again under each of compute-sanitizer's tools.
#pragma once

#include "transcript.h"

namespace warpshop {

struct Sanitizer {
    const char *tool, *option, *value, *finds, *hint;
};

struct Sanitized {
    const Sanitizer *finder; // the tool under which something was wrong, or NULL
    Transcript *transcript;  // of that run
    const char *clean = "";  // the tools that found nothing, as words for the verdict
};

// `notes` gains a line for each tool that could not be used.
Sanitized run_sanitizers(const char *program, const char *token, Lines &notes);

} // namespace warpshop
