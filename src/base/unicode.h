/* What editors, word processors and web pages add to plain text, or put in its place. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The bytes of the byte-order marks, UTF-8's or UTF-16's, that the text starts with. */
size_t byte_order_mark_length(const char *text);

typedef enum {
    LOOKS_SPACE,
    LOOKS_INVISIBLE,
    LOOKS_JOINER, /* invisible too, but part of the spelling in some languages and in emoji */
    LOOKS_DASH,
    LOOKS_WIDE,
    LOOKS_QUOTE,
    LOOKS_SIGN, /* nobody would take it for the plain one, but people mean that by it */
} Looks;

typedef struct {
    const char *bytes, *plain;
    Looks looks;
    const char *name; /* "an en dash" */
} Lookalike;

/* The one that the text starts with, or NULL. */
const Lookalike *lookalike_at(const char *text);

/* Whether it draws nothing. NULL does not count. */
bool lookalike_is_blank(const Lookalike *lookalike);
