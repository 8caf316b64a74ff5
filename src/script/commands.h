/* What a job script's commands do, as far as their words show. */
#pragma once

#include "base/among.h"
#include "script/script.h"

/* Its first word, or "". */
const char *command_name(const ShellCommand *command);

/* The word at `index`, or "". */
const char *command_word(const ShellCommand *command, size_t index);

/* As one line, for matching: its assignments and words without their quoting and with one space
 * between, then " > FILE" for each output. */
const char *command_line(const ShellCommand *command);
Strings script_command_lines(const Script *script);

/* The index of the program that it runs, past launchers such as srun, timeout and ncu. */
size_t command_program(const ShellCommand *command);

/* That program's name, without its folder. */
const char *command_tool(const ShellCommand *command);

/* What it runs of the user's own: ./program, or the file given to Python or Bash; else NULL. */
const Word *command_own_code(const ShellCommand *command);

/* The word that makes it run through this wrapper, or NULL. Another word always follows it. */
const Word *command_wrapper(const ShellCommand *command, const char *wrapper);

/* The NAME=value or bare NAME words that it sets or exports, for itself or for the script. */
Words command_settings(const ShellCommand *command);
bool setting_names(const Word *setting, const char *variable);

/* Whether the script has a plan for its failure. It must be one of a script's own list. */
bool command_may_fail(const ShellCommand *command);

/* Whether that is so, or the script may not run it at all. */
bool command_is_guarded(const ShellCommand *command);

/* Whether it runs shell code that we cannot see, other than a file that only defines `module`. */
bool command_sources_unknown(const ShellCommand *command);

typedef enum {
    MODULE_NONE, /* it is not a module command */
    MODULE_LOAD,
    MODULE_TRY,
    MODULE_UNLOAD,
    MODULE_SWAP,
    MODULE_PURGE,
    MODULE_RESTORE, /* loads what the script does not name */
    MODULE_USE,
    MODULE_QUERY,
} ModuleAction;

typedef struct {
    ModuleAction action;
    Words names; /* of `ml -NAME`, which unloads, with the hyphen */
} ModuleCommand;

ModuleCommand command_module(const ShellCommand *command);

/* "CUDA" for CUDA/12.9.1, and "libs/cuda" for libs/cuda/12.9. */
const char *module_family(const char *module);
bool module_is_cuda(const char *module);

/* Whether a word is a blank that was left to be filled in: <account>, YOUR_PROGRAM, TODO. */
bool is_placeholder(const char *text);
