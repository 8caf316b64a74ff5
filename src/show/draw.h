/* The kinds of picture. Each adds its heading, its rows and its key. See docs/show.md. */
#pragma once

#include "show/choice.h"
#include "show/picture.h"

/* owners.c: the block and thread that wrote each element; false if some had none. The second is for
 * those that read it, and draws nothing unless it is sure that some element was never read. */
bool draw_writers(const Trace *trace, int array, Picture *picture);
void draw_unread(const Trace *trace, int array, Picture *picture);

/* uses.c: what the chosen thread, warp or block does with each array. */
void draw_uses(const Trace *trace, Choice choice, Picture *picture);
/* The shared arrays of which the chosen block reads a part that it has not written. */
void draw_garbage(const Trace *trace, Choice choice, Picture *picture);
/* The block's shared vectors, with a row for each step between barriers. */
void draw_steps(const Trace *trace, Choice choice, Picture *picture);
void draw_race(const Trace *trace, Picture *picture);

/* request.c: the lanes of one request, over the sectors or the banks. */
void draw_request(const Trace *trace, const Request *request, Picture *picture);

/* timeline.c */
void draw_timeline(const Trace *trace, Picture *picture);
bool has_several_streams(const Trace *trace);
