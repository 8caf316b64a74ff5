/* The pictures as one self-contained web page, beside the source. */
#pragma once

#include "show/choice.h"

/* It draws `choice.block` of each launch, or else the one that made the mistake, or the first. */
Problem page_write(const Trace *trace, Choice choice, const char *path);
