/* warpshop cc: nvcc's stand-in. The work is src/cpu/cpucc's. */
#include <unistd.h>

#include "base/files.h"
#include "cli/command.h"

static Status run(const Call *call) {
    Strings words = {0};
    LIST_ADD(&words, path_join(kit_root(), "src/cpu/cpucc"));
    LIST_EACH (word, call->operands)
        LIST_ADD(&words, *word);
    execv(*words.items, (char *const *)words.items);
    return complain(STATUS_CANNOT, "cannot run %s: %m", *words.items);
}

const Command cc_command = {
    .name = "cc",
    .operands = "[OPTION...] FILE...",
    .summary = "stand in for nvcc, to build any project for the CPU model",
    .audience = FOR_ANY_JOB,
    .reads_own_options = true,
    .run = run,
};
