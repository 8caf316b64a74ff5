#include "base/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/status.h"

/* Each block is its own malloc, so that AddressSanitizer still sees its edges. */
typedef struct Block {
    struct Block *older, *newer;
    PoolMark age;
    max_align_t data[];
} Block;

static Block *newest;
static PoolMark next_age;

static Block *or_exit(Block *block) {
    if (!block) {
        fputs("warpshop: out of memory\n", stderr);
        exit(STATUS_USAGE);
    }
    return block;
}

static void *link_in(Block *block) {
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        newest = block;
    return block->data;
}

void *pool_alloc(size_t size) {
    Block *block = or_exit(calloc(1, sizeof *block + size));
    block->older = newest;
    block->age = next_age++;
    return link_in(block);
}

void *pool_resize(void *block, size_t size) {
    if (!block)
        return pool_alloc(size);
    return link_in(or_exit(realloc((char *)block - offsetof(Block, data), sizeof(Block) + size)));
}

PoolMark pool_mark(void) {
    return next_age;
}

void pool_release(PoolMark mark) {
    while (newest && newest->age >= mark) {
        Block *block = newest;
        newest = block->older;
        free(block);
    }
    if (newest)
        newest->newer = NULL;
}

void *pool_release_all_but(PoolMark mark, const void *data, size_t size) {
    Block *aside = or_exit(malloc(sizeof *aside + size));
    memcpy(aside->data, data, size);
    pool_release(mark);
    aside->older = newest;
    aside->newer = NULL;
    aside->age = next_age++;
    return link_in(aside);
}

void *pool_make_room(void *items, size_t count, size_t item_size) {
    /* The capacity doubles whenever the count reaches a power of two, so it need not be stored. */
    if (!items || (count & (count - 1)) == 0)
        items = pool_resize(items, (2 * count + 2) * item_size);
    memset((char *)items + (count + 1) * item_size, 0, item_size);
    return items;
}
