/* An array as a grid with a mark for each element. */
#pragma once

#include "show/choice.h"
#include "show/picture.h"

/* Who has touched an element. */
typedef struct {
    long launch, block, thread; /* ANY for nobody */
} Owner;

typedef struct {
    const Trace *trace;
    const Array *array;
    long columns;      /* a vector is folded into rows */
    long first, count; /* whole rows, which may lie before the array or after it */
    long focus;        /* the element that a window must show */
    char *marks;       /* MARK_NOBODY within the array, and blank outside it */
    Owner *owners;     /* NULL, unless rows are to name their threads */
} Map;

/* It has room for the strays among these requests that lie near the array. Of a huge array it
 * holds the part round the focus. */
Map map_of(const Trace *trace, int array, Requests requests, long focus, long vector_columns);

/* Where an element's mark is, or NULL if the map does not hold it. */
char *map_at(const Map *map, long element);

/* Runs the next statement for each element that a lane touches. */
#define EACH_ELEMENT(element, array, request, lane)                                             \
    for (long(element) = array_element_at(array, (request)->offsets[lane]);                     \
         (element) <= array_element_at(array, (request)->offsets[lane] + (request)->bytes - 1); \
         (element)++)

long map_count(const Map *map, char mark);

/* For each mark, where in `marks` it was first drawn; or NULL. */
typedef struct {
    const char *first[128];
} Drawn;

/* Where it leaves a part out, it says so. */
Drawn map_draw(const Map *map, Picture *picture);
