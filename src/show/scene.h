/* Which pictures answer a choice. */
#pragma once

#include "show/choice.h"
#include "show/picture.h"

/* What ran and how it went, with the pictures that show its mistake, or else its pattern. */
void scene_overview(const Trace *trace, Picture *picture);

/* For a choice whose launch and block are given. It adds nothing if they make no such access. */
void scene_of(const Trace *trace, Choice choice, Picture *picture);

bool scene_has_mistake(const Trace *trace);

/* Where the first mistake was made, as far as that is known; the rest is ANY. */
Choice scene_culprit(const Trace *trace);

/* The lines on which the chosen threads make requests, in the order of the source. */
typedef LIST(Place) Places;
Places scene_lines(const Trace *trace, Choice choice);

/* "add<<<dim3(2, 2), 256>>>" */
const char *scene_launch_name(const Launch *launch);
