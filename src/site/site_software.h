/* Finding a cluster's CUDA and Python modules, under Lmod or Environment Modules. */
#pragma once

#include "base/text.h"

typedef struct {
    bool has_modules;     /* a login shell has the `module` command */
    Strings first;        /* modules that must be loaded before CUDA's can be */
    Strings cuda, python; /* the best first */
} ModuleChoice;

/* Asks `module` in a login shell. `architecture` is 80 for sm_80, or 0 if it is not known. */
ModuleChoice modules_ask(int architecture);

/* Those of the modules that give a toolkit, the best first. */
Strings modules_for_cuda(Strings modules, int architecture);
