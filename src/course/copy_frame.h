/* What ties a working copy to its kit: the link, the launcher and course.mk. */
#pragma once

#include "course/workspace.h"

/* Makes them, or mends them, for the kit that this command belongs to. */
Problem frame_lay(const Workspace *workspace);
