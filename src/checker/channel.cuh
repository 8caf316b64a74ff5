// How the worker, which holds the student's code, reports to the supervisor, which gives the
// verdict. They share one pipe with all that the student's code prints, so each report is a line
// that starts with a token made for this run.
#pragma once

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "check.cuh"

static const char TOKEN_VARIABLE[] = "WARPSHOP_WORKER_TOKEN", SEED_VARIABLE[] = "WARPSHOP_SEED";
static const char SANITIZED_ARGUMENT[] = "--under-sanitizer";

enum Message : char {
    DEVICE = 'g',    // what it runs on
    CALLING = 'c',   // "SECONDS SIZE": the student's function has that long
    RETURNED = 'r',  // and it has returned
    NOTE = 'n',      // a line to show if it passes
    PROFILE = 'p',   // what is printed from here to RETURNED is the model's profile
    WRONG = 'w',     // why the last call failed
    DETAIL = 'd',    // a further line about that
    UNUSABLE = 'u',  // the GPU fails before any of the student's code has run
    ALL_RIGHT = 'a', // every marked size was right; what follows can only be a warning
    FINISHED = 'f',
};

// Weak, because only a file with the line `// precision: tf32` has it: see src/compile/kernel-cc.
extern "C" __attribute__((weak)) const char warpshop_allows_tf32;

static bool allows_tf32() {
    return &warpshop_allows_tf32 != NULL;
}

// As sprintf, into a string that lasts as long as this short-lived program.
__attribute__((format(printf, 1, 2))) static char *format(const char *form, ...) {
    va_list arguments;
    char *text;
    va_start(arguments, form);
    if (vasprintf(&text, form, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// Without a supervisor, as under a debugger, the reports that are meant for people are printed.
static void tell(Message message, const char *text = "") {
    static const char *token = getenv(TOKEN_VARIABLE);
    static const int channel = dup(STDOUT_FILENO);
    fflush(NULL);
    if (token)
        dprintf(channel, "%s%c%s\n", token, message, text);
    else if (message == WRONG || message == UNUSABLE)
        dprintf(channel, "FAILED %s\n", text);
    else if (message == DETAIL || message == NOTE)
        dprintf(channel, "%s%s\n", message == DETAIL ? "  " : "", text);
}

// The model is timed by the processor time that it gets, so a busy login node changes no verdict.
static double seconds_now() {
    struct timespec now;
    clock_gettime(ON_CPU_MODEL ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

static void announce_call(const char *size, int seconds) {
    struct rlimit limit;
    if (ON_CPU_MODEL && getenv(TOKEN_VARIABLE) && getrlimit(RLIMIT_CPU, &limit) == 0) {
        limit.rlim_cur = (rlim_t)seconds_now() + 1 + seconds;
        setrlimit(RLIMIT_CPU, &limit);
    }
    tell(CALLING, format("%d %s", seconds, size));
}

// The student's destructors have no say in how the worker ends.
[[noreturn]] static void finish(int status) {
    tell(FINISHED);
    _exit(status);
}
