/* A user's own program, named on the command line, on the CPU model. */
#pragma once

#include "base/process.h"
#include "cli/command.h"

/* For a command's table. */
#define PROGRAM_OPTIONS                                                                          \
    {"devices", "N", "model N GPUs, from 1 to 4"}, {"I", "DIR", "look for headers there too"}, { \
        "D", "NAME[=VALUE]", "define a macro"                                                    \
    }

bool program_is_source(const char *word);

/* Builds the sources that the operands start with, and gives the process that runs it with the
 * rest. The compiler's messages are shown, and `built` has its status. */
Problem program_build(const Call *call, Outcome *built, Process *process);
