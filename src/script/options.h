/* sbatch's options, and its way of reading them from #SBATCH lines. */
#pragma once

#include "script/script.h"

typedef enum { TAKES_NOTHING, TAKES_VALUE, TAKES_JOINED_VALUE } Takes;

typedef struct {
    const char *name;
    char letter; /* of its short form, or 0 */
    Takes takes;
    const char *variable; /* the one that overrides it, after "SBATCH_"; or NULL */
} SbatchOption;

typedef LIST(const SbatchOption *) SbatchOptions;

SbatchOptions options_all(void);
const SbatchOption *option_by_letter(char letter);

/* The option of exactly this long name, or else every one that it abbreviates. */
SbatchOptions options_by_name(const char *name);

/* The words after "#SBATCH", up to any comment. Returns false if a quote is left open. */
bool options_split(const Script *script, Span rest_of_line, Words *words);

/* Reads words as getopt_long does. What it cannot read goes to `refusals`. Where that is NULL the
 * words are a command's: it passes over options that sbatch lacks, and stops at the program. */
void options_parse(Words words, int component, Directives *directives, Findings *refusals);

/* The lines that sbatch reads: "#SBATCH" in the first column, before any command. */
Spans directive_lines(const Script *script);

/* Sets the script's directives and refusals from these lines. */
void directives_read(Script *script, Spans lines);
