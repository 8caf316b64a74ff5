/* What ties a working copy to its kit and course: two links, the launcher and course.mk. */
#pragma once

#include "course/course.h"

/* Makes them, or mends them, for the kit that this command belongs to. `course` is a real path. */
Problem frame_lay(const Workspace *workspace, const char *course);
