/* A graded exercise's key, as students have it. See docs/courses.md. */
#pragma once

#include "course/key.h"

/* The text of a key.txt with no hints, and no answer that can be left out. It reads back with
 * `is_withheld` set, and then gives the same text again. */
const char *withheld_text(const Key *key);
