/* Holding all the processes in a jail to one limit, which needs no cgroup. An rlimit would bind
 * each alone, and would count the addresses that CUDA reserves and never uses. */
#pragma once

#include <sys/types.h>

typedef struct {
    long most_gib, most_processes;
    pid_t first; /* the jail's own process 1, once it has been found */
    double next_look;
} JailWatch;

/* For Process.overrun, with a JailWatch as the context. */
const char *jail_overrun(pid_t bubblewrap, void *watch);
