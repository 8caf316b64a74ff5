/* One check, in a process of its own: so a key or a newer save need not wait for it. */
#pragma once

#include "mark/mark.h"

typedef struct {
    pid_t process; /* 0 once it has ended */
    int output;    /* to wait on; -1 once it has ended */
    const char *text;
    Status status;
    size_t run; /* as mark_first_thing gives it */
} Attempt;

Attempt attempt_start(const Exercise *exercise, KernelPlace place);

/* Takes what it has printed, without waiting. True if it has just ended. */
bool attempt_follow(Attempt *attempt);

void attempt_stop(Attempt *attempt);
