/* Sets of words, written as one string. */
#pragma once

#include <stdbool.h>

/* Whether the word is one of the space-separated choices. NULL is not. */
bool among(const char *word, const char *choices);
