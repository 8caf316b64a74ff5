/* A class as the instructor sees it. Students' text stays text in all three forms. */
#pragma once

#include "class/class.h"

void class_print(const Class *class);

/* One page that needs no other file, and has no script. */
const char *class_html(const Class *class);

/* One row for each student and exercise. */
const char *class_csv(const Class *class);
