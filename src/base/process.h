/* Running another program, from an argument list. */
#pragma once

#include <sys/types.h>

#include "base/status.h"
#include "base/text.h"

typedef enum {
    OUTPUT_SHOWN,     /* it shares our standard output and error */
    OUTPUT_COLLECTED, /* into Outcome.output and Outcome.errors */
    OUTPUT_MERGED,    /* both into Outcome.output, in order */
} OutputMode;

typedef struct {
    const char *const *arguments;   /* NULL-ended, as WORDS("make", "all"); PATH is searched */
    const char *folder;             /* where it runs; NULL for here */
    const char *const *environment; /* NULL-ended changes: "NAME=value" sets, "NAME" removes */
    OutputMode mode;
    double time_limit; /* seconds, after which it and its children are killed; 0 for none */
    bool announce;     /* print the command first, as the user could type it */
    bool keeps_input;  /* it shares our standard input; otherwise it has none */
    /* Asked many times a second, if there is a time limit. An answer stops it, and says why. */
    const char *(*overrun)(pid_t process, void *context);
    void *context;
} Process;

typedef struct {
    int status; /* as a shell gives it: the exit status, or 128 + the signal */
    int signal; /* the signal that ended it, or 0 */
    bool timed_out;
    const char *overrun;         /* or NULL */
    const char *output, *errors; /* of more than 16 MiB, the start and the end; NULs become ? */
} Outcome;

/* An environment for a make that we start, without the settings of one that started us, and with
 * its tools' messages in the language that we read. */
#define OWN_MAKE WORDS("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "INTO", "LC_ALL=C")

/* Runs it to its end. A Problem means that it could not be started. */
Problem process_run(Process process, Outcome *outcome);

/* The path of a program in PATH, or NULL. */
const char *process_find(const char *name);

/* The arguments as a command that can be pasted into a shell. */
char *process_command_line(const char *const *arguments);

/* Seconds on a clock that never goes back. */
double clock_seconds(void);
