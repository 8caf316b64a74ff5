#include "channel.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

namespace warpshop {

char *format(const char *form, ...) {
    va_list arguments;
    char *text;
    va_start(arguments, form);
    if (vasprintf(&text, form, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static char token[32];

// It is wiped from the environment before any constructor runs, so that the student's code cannot
// look it up and report in our name.
static void take_token(int, char **, char **environment) {
    const size_t length = strlen(TOKEN_VARIABLE);
    for (; *environment; environment++)
        if (strncmp(*environment, TOKEN_VARIABLE, length) == 0 && (*environment)[length] == '=') {
            char *value = *environment + length + 1;
            snprintf(token, sizeof token, "%s", value);
            memset(value, 0, strlen(value));
        }
}

__attribute__((used, section(".preinit_array"))) static auto *const take_token_first = take_token;

bool is_supervised() {
    return *token;
}

void tell(Message message, const char *text) {
    static const int channel = dup(STDOUT_FILENO);
    fflush(nullptr);
    if (message == WRONG || message == DETAIL)
        backend::trace_note("said", nullptr, text);
    if (is_supervised())
        dprintf(channel, "%s%c%s\n", token, message, text);
    else if (message == WRONG || message == UNUSABLE || message == BAD_SPEC)
        dprintf(channel, "FAILED %s\n", text);
    else if (message == DETAIL || message == NOTE)
        dprintf(channel, "%s%s\n", message == DETAIL ? "  " : "", text);
}

static double seconds_on(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

double wall_seconds() {
    return seconds_on(CLOCK_MONOTONIC);
}

double seconds_now() {
    return seconds_on(backend::IS_MODEL ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC);
}

void announce_call(const char *size, int seconds) {
    rlimit limit;
    if (backend::IS_MODEL && is_supervised() && getrlimit(RLIMIT_CPU, &limit) == 0) {
        limit.rlim_cur = (rlim_t)seconds_now() + 1 + seconds;
        setrlimit(RLIMIT_CPU, &limit);
    }
    tell(CALLING, format("%d %s", seconds, size));
}

void finish(int status) {
    tell(FINISHED);
    backend::end_trace();
    _exit(status);
}

void heard::warning(const char *line) {
    tell(NOTE, line);
}

void heard::model_lacks(const char *feature) {
    tell(LACKING, feature);
}

} // namespace warpshop
