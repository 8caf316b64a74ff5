/* Variables that a script sets once to a fixed text, as in FLAGS="-arch=sm_80"; nvcc $FLAGS. */
#pragma once

#include "script/script.h"

typedef struct {
    const char *name, *value;
    Word setting; /* NAME=value */
} Constant;

typedef LIST(Constant) Constants;

Constants script_constants(const Script *script);

/* The one that the whole text stands for, as $NAME or ${NAME}; or NULL. */
const Constant *constant_named(Constants constants, const char *text);

/* Puts their values into the words of the script's commands. */
void script_expand_constants(Script *script);
