/* A class as the instructor sees it. Students' text stays text in all three forms. */
#pragma once

#include "class/class.h"

/* Who is stuck, within 24 lines of 80 columns, and then the grid. */
void class_print(const Class *class);

/* One page that needs no other file, and has no script. It reloads itself that often, unless
 * that is 0. */
const char *class_html(const Class *class, long refresh_seconds);

/* One row for each student and exercise. */
const char *class_csv(const Class *class);
