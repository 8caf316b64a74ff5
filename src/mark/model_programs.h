/* An exercise's own programs, built for the CPU model in a scratch folder. */
#pragma once

#include "base/process.h"
#include "mark/marking.h"

typedef struct {
    const char *folder;
    Strings commands; /* the key's `model_run`, or else each program with no arguments */
} ModelPrograms;

/* Gives MARK_PASSED, or why not. */
Mark model_programs_build(const Exercise *exercise, bool announce, ModelPrograms *programs);

Process model_program(const ModelPrograms *programs, const char *command);

/* The end of what a build or a program printed, or NULL. */
const char *model_last_lines(const char *text);

/* For a step that this machine failed. */
Mark mark_hindered(const char *label, const char *trouble);
