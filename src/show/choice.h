/* Picking out a part of a trace, and naming things in it. */
#pragma once

#include "show/trace.h"

/* The element at a byte offset, which may lie before the array. */
long array_element_at(const Array *array, long offset);
/* "out[3][5]" */
const char *array_element_name(const Array *array, long element);

long sides_product(const long sides[3]);
/* "5", or "(1, 2)" */
const char *sides_coordinates(const long sides[3], long number);

/* Those that a choice leaves open are ANY. */
enum { ANY = -1 };
typedef struct {
    long launch, block, warp, thread, step;
    Place line; /* its file is NULL for any */
} Choice;

#define ANY_CHOICE ((Choice){ANY, ANY, ANY, ANY, ANY, {NULL, 0}})

/* A whole block, and the thread of one of a request's lanes. */
Choice choice_of_block(long launch, long block);
Choice choice_of_lane(const Request *request, int lane);

typedef LIST(const Request *) Requests;
Requests trace_select(const Trace *trace, Choice choice);

bool place_equal(Place one, Place other);
/* "saxpy.cu:9" */
const char *trace_place_name(const Trace *trace, Place place);
/* The whole of a place's file, by lines; none if it cannot be read. */
Strings trace_source(const Trace *trace, const char *file);
/* That one line, trimmed. */
const char *trace_line_text(const Trace *trace, Place place);

bool trace_has_whole_block(const Trace *trace, long launch, long block);
/* "thread (1, 0) of block 2", or as much of that as is chosen, with "warp 3" for a warp. */
const char *trace_who(const Trace *trace, Choice choice);
