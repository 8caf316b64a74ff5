#include "queue/interrupt.h"

#include <signal.h>
#include <stdio.h>

static volatile sig_atomic_t noted_signal;

static void note(int number) {
    noted_signal = number;
}

void interrupt_catch(void) {
    signal(SIGINT, note);
    signal(SIGTERM, note);
    /* nohup asks for hang-ups to be ignored. */
    if (signal(SIGHUP, note) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
}

int interrupt_signal(void) {
    return noted_signal;
}

void interrupt_pass_on(void) {
    if (!noted_signal)
        return;
    fflush(NULL);
    signal(noted_signal, SIG_DFL);
    raise(noted_signal);
}
