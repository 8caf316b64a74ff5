/* Memory. The pool owns every allocation of the command, so callers never free. A loop over
 * input of any length takes a mark and releases back to it. Running out of memory exits. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

typedef unsigned long long PoolMark;

/* Zeroed memory. */
void *pool_alloc(size_t size) __attribute__((returns_nonnull));

/* As realloc. The block keeps its age, so a release frees it only if it began after the mark. */
void *pool_resize(void *block, size_t size) __attribute__((returns_nonnull));

PoolMark pool_mark(void);

/* Frees everything allocated since the mark. */
void pool_release(PoolMark mark);

/* The same, but for a copy of these bytes, which it returns. */
void *pool_release_all_but(PoolMark mark, const void *data, size_t size);

/* A growing array, zero when empty: `typedef LIST(Site) Sites;`. */
#define LIST(Type)    \
    struct {          \
        Type *items;  \
        size_t count; \
    }

/* Appends to a LIST; items may move. The value can be a compound literal. */
#define LIST_ADD(list, ...)                                                                  \
    do {                                                                                     \
        (list)->items = pool_make_room((list)->items, (list)->count, sizeof *(list)->items); \
        (list)->items[(list)->count] = (__VA_ARGS__);                                        \
        (list)->count++;                                                                     \
    } while (0)

/* Runs the next statement with `item` pointing at each element of a LIST. */
#define LIST_EACH(item, list)                              \
    for (__typeof__(*(list).items) *(item) = (list).items; \
         (item) && (item) < (list).items + (list).count; (item)++)

/* As qsort, which may not be given the NULL of an empty LIST. */
#define LIST_SORT(list, compare) \
    ((list).items ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* For LIST_ADD: room for one more item, and a zeroed one after it. */
void *pool_make_room(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));
