/* `warpshop course check`. */
#pragma once

#include "course/course.h"

/* Proves the course's own exercises, or those of them that are named, and prints what it finds. */
Status review_course(const Course *course, Strings named);
