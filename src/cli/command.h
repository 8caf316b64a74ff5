/* A subcommand. src/cli/NAME_command.c defines `const Command NAME_command`; the build lists it. */
#pragma once

#include "base/report.h"
#include "site/site.h"

typedef enum { FOR_STUDENTS, FOR_ANY_JOB, FOR_INSTRUCTORS } Audience;

typedef struct {
    const char *name;  /* "site" for --site; one letter, as "I" for -I, can be given many times */
    const char *value; /* what it takes, as "S"; NULL for a flag */
    const char *help;
} Option;

enum { MOST_OPTIONS = 12, ANY_NUMBER = 1 << 30 };

typedef struct Command Command;

/* What the user typed after the command's name. */
typedef struct {
    const Command *command;
    const char *values[MOST_OPTIONS];
    Strings letters;     /* each one-letter option, as "-I", followed by its value */
    Strings operands;    /* those after `--` too */
    size_t after_dashes; /* how many of them those are */
} Call;

struct Command {
    const char *name;
    const char *operands; /* for the usage line, as "EX [RUN]" */
    const char *summary;  /* one line, in lower case */
    Audience audience;
    size_t fewest_operands, most_operands;
    Option options[MOST_OPTIONS];
    bool reads_own_options; /* every argument is an operand, even --help */
    Status (*run)(const Call *call);
};

/* The option's value, "" for a flag that was given, or NULL if it was not. */
const char *call_option(const Call *call, const char *name);

/* The operand at `index`, or NULL. */
const char *call_operand(const Call *call, size_t index);

/* The site in use, for a command that names no exercise. See site_choose. */
Problem call_site(const Call *call, const Site **site, const char **why);

/* Reads the arguments, the first being the command's name, and runs it or prints its help. */
Status command_run(const Command *command, int count, char **arguments);
