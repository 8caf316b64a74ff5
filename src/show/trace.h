/* What the kernels of one run did, as the CPU model wrote it down (src/cpu/runtime/trace.h).
 * Each line of the file is a word, some numbers, and perhaps a text: see the table in trace.c. */
#pragma once

#include <stdint.h>

#include "base/status.h"
#include "base/text.h"

enum { WARP = 32 };

typedef enum { ACTION_LOAD, ACTION_STORE, ACTION_ATOMIC } Action;

typedef struct {
    long first, bytes;
} Extent;

typedef struct {
    const char *name;
    long bytes, element_bytes;
    long columns; /* 0 unless it is a matrix */
    bool shared, is_input, is_output;
    LIST(long) wrong;    /* the offsets of the elements that the exercise's spec does not accept */
    LIST(Extent) filled; /* by a copy or a memset */
} Array;

/* One warp's load or store. A stray access, and each half of a race, is a request of one lane. */
typedef struct {
    long launch, block;
    int warp, step; /* a step ends at a barrier */
    int site, array, bytes;
    Action action;
    int together, cost, least; /* lanes served at a time; sectors or turns, and the fewest */
    bool is_stray;
    uint32_t lanes;
    long offsets[WARP]; /* in bytes, for each of the lanes */
} Request;

typedef struct {
    const char *kernel;
    long grid[3], block[3];
    size_t first_request, end_request;
    LIST(long) whole; /* the blocks of which the trace has every request; of others, the writes */
} Launch;

typedef struct {
    const char *file; /* "" if it is not known */
    long line;
} Place;

/* In the order of the model's Work::kind. */
typedef enum { WORK_KERNEL, WORK_TO_DEVICE, WORK_TO_HOST, WORK_ON_DEVICE, WORK_FILL } WorkKind;

typedef struct {
    long number, device, stream; /* stream 0 is the default one */
    long slot;                   /* the first after all the work that it has to wait for */
    WorkKind kind;
    bool pageable, races;
} Work;

typedef struct {
    const char *folder; /* that the places are named from */
    const char *source; /* the user's name for the file that was run */
    const char *main;   /* the places' name for it */
    LIST(Array) arrays;
    LIST(Launch) launches;
    LIST(Request) requests;
    LIST(Request) racers; /* none, or the earlier and the later */
    LIST(Place) sites;
    LIST(Work) works;
    const char *size;    /* of an exercise's call; NULL for a whole program */
    Strings said;        /* by the checker, of a wrong result */
    const char *finding; /* the model's first, or NULL */
    int finding_site;
    const char *lacks; /* why the model could not go on, or NULL */
    bool returned;     /* the exercise's function did */
    bool is_cut;       /* later writes are missing */
    bool has_more_work, is_whole;
} Trace;

/* Adds the file's lines to a trace that has only its three names. */
Problem trace_read(const char *path, Trace *trace);

#define EACH_LANE(lane, request)                 \
    for (int(lane) = 0; (lane) < WARP; (lane)++) \
        if ((request)->lanes >> (lane)&1)

static inline long array_elements(const Array *array) {
    return (array->bytes + array->element_bytes - 1) / array->element_bytes;
}
