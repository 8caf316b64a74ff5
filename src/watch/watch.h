/* Checking an exercise again at each save, and then the next one. See docs/watch.md. */
#pragma once

#include "mark/mark.h"

Status watch_course(Exercise first, KernelPlace place);
