/* A job script, read as sbatch and then the shell would read it. Nothing in it is ever run. */
#pragma once

#include "base/report.h"

/* Bytes of Script.text, from `start` up to but not including `end`. */
typedef struct {
    size_t start, end;
    long line; /* of its start; 0 if it is not in the script */
} Span;

typedef LIST(Span) Spans;

typedef struct {
    const char *text; /* without its quoting; $NAME, $(...) and the like are left as typed */
    Span span;
    bool expands; /* it has one of those, so the shell will give it another value */
} Word;

typedef LIST(Word) Words;

/* An option that sbatch takes from the script. */
typedef struct {
    const char *option; /* its full long name, however it was spelt: "partition" */
    const char *value;  /* "" if it has none */
    Span span;          /* of option and value */
    int component;      /* of a heterogeneous job, from 0 */
    const char *origin; /* the SBATCH_* variable that gave it, or NULL */
} Directive;

typedef LIST(Directive) Directives;

/* A simple command, wherever it stands: in a pipeline, an `if`, a function, a $(...). */
typedef struct {
    Words assignments; /* the NAME=value before it */
    Words words;       /* its name and arguments, without `if`, `then`, `!` and the like */
    Words outputs;     /* the files that it is redirected to */
    Span span;
    const char *before, *after; /* the operator on each side: "&&", "||", "|", "&", ";" or "" */
    int depth;                  /* how many ifs, loops, cases, braces and brackets are round it */
    bool optional;              /* it is in a branch, function or subshell, or after a test or || */
    bool condition;             /* it is what an `if` or a loop tests */
    bool substituted;           /* it is inside $(...) */
    bool in_function;
    size_t statement; /* where the line starts on which the outermost construct round it does */
} ShellCommand;

typedef LIST(ShellCommand) ShellCommands;

typedef struct {
    const char *path;
    const char *text; /* the file's bytes, which a NUL follows */
    size_t size;
    const char *interpreter; /* "bash", from the #! line; NULL without one */
    Directives directives;
    size_t header_end;      /* where the first command's line starts, and sbatch stops reading */
    Findings refusals;      /* what sbatch could not make sense of in the directives */
    ShellCommands commands; /* in order; none if the interpreter is not a shell */
    Spans comments;         /* the shell's, directives among them */
    Span unclosed;          /* a quote or bracket that the shell never sees the end of */
    Spans lines;            /* without their line ends */
} Script;

/* Refuses only what is not a readable file within Slurm's size limit. */
Problem script_read(const char *path, Script *script);
void script_parse(const char *path, const char *text, size_t size, Script *script);

/* Adds the SBATCH_* variables of our environment, which override the script's directives. */
void script_add_environment(Script *script);

/* The directive that takes effect for a long option, or its value; NULL if there is none. In a
 * heterogeneous job, that of the first component. */
const Directive *script_directive(const Script *script, const char *option);
const char *script_value(const Script *script, const char *option);

/* The directives of each component; an ordinary job has one. */
typedef LIST(Directives) Components;
Components script_components(const Script *script);

/* The last of them for a long option, which is the one that takes effect; or NULL. */
const Directive *directives_find(Directives directives, const char *option);

/* How many GPUs it asks for, in any spelling, over all its nodes and components. */
long script_gpus(const Script *script);

/* Its time limit in seconds: 0 if it sets none or an invalid one, LONG_MAX if unlimited. */
long script_seconds(const Script *script);

/* The bytes from `start` to `end`, as a span or as a string. */
Span script_span(const Script *script, size_t start, size_t end);
char *script_text(const Script *script, Span span);

/* The whole line that a span starts on. */
Span script_line(const Script *script, Span span);
