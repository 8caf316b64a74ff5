/* Running other people's code under bubblewrap. It has no network, sees only the system's programs
 * and what it is shown, and is stopped at a limit. docs/grading.md lists these. */
#pragma once

#include "base/process.h"

typedef struct {
    bool is_open;    /* no bubblewrap: only the limits on time and output hold */
    Strings secrets; /* real paths that stay hidden, even inside a folder that is shown */
    Strings allowed; /* more folders that its tools need */
} JailRules;

typedef struct {
    JailRules rules;
    Strings environment; /* all that it gets, as NAME=value */
    Strings shown, masked;
    Strings mounts; /* as bubblewrap's options */
    long most_gib;
} Jail;

/* A jail with the compilers that `environment` leads to, and the parts of the kit that they read.
 * Of `environment` it keeps only what finds tools and GPUs. A Problem says why this machine cannot
 * isolate. */
Problem jail_make(JailRules rules, char *const *environment, Jail *jail);

/* The same jail, but with a path that can be read, with one that can be written, or with GPUs. */
Jail jail_showing(Jail jail, const char *path);
Jail jail_writing(Jail jail, const char *path);
Jail jail_with_gpus(Jail jail);

/* As process_run. The process needs a time limit. Its environment is added to the jail's. */
Problem jail_run(Jail jail, Process process, Outcome *outcome);
