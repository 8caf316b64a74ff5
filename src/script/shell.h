/* The shell's part of a script: enough of Bash's grammar to find every simple command. */
#pragma once

#include "script/script.h"

/* Sets the script's commands, comments and anything left unclosed. */
void shell_read(Script *script);

/* The commands in a quoted string, as a second shell would read them. */
ShellCommands shell_read_inside(const Script *script, Span string);
