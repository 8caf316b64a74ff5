// Running a worker to its end, or to the end of its time.
#pragma once

#include <sys/types.h>

#include "transcript.h"

namespace warpshop {

enum { CHECKER_SECONDS = 120 }; // between two calls of the student's function

struct Worker {
    pid_t pid;
    int output;
};

Worker start_worker(const char *const *arguments, const char *token);
Transcript &watch_worker(Worker worker, const char *token, bool sanitized);

} // namespace warpshop
