#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

#include "base/pool.h"

#define BYTE_ORDER_MARK "\ufeff"

size_t byte_order_mark_length(const char *text) {
    size_t length = !strncmp(text, "\xff\xfe", 2) || !strncmp(text, "\xfe\xff", 2) ? 2 : 0;
    while (!strncmp(text + length, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
        length += strlen(BYTE_ORDER_MARK);
    return length;
}

/* In order, for bsearch. */
static const Lookalike lookalikes[] = {
    {"\u00a0", " ", LOOKS_SPACE, "a no-break space"},
    {"\u00ab", "\"", LOOKS_SIGN, "an angle quote"},
    {"\u00ad", "", LOOKS_INVISIBLE, "an invisible soft hyphen"},
    {"\u00bb", "\"", LOOKS_SIGN, "an angle quote"},
    {"\u00d7", "x", LOOKS_SIGN, "a multiplication sign"},
    {"\u2002", " ", LOOKS_SPACE, "an en space"},
    {"\u2003", " ", LOOKS_SPACE, "an em space"},
    {"\u2007", " ", LOOKS_SPACE, "a figure space"},
    {"\u2009", " ", LOOKS_SPACE, "a thin space"},
    {"\u200a", " ", LOOKS_SPACE, "a hair space"},
    {"\u200b", "", LOOKS_INVISIBLE, "an invisible zero-width space"},
    {"\u200c", "", LOOKS_JOINER, "a zero-width non-joiner"},
    {"\u200d", "", LOOKS_JOINER, "a zero-width joiner"},
    {"\u200e", "", LOOKS_INVISIBLE, "an invisible direction mark"},
    {"\u200f", "", LOOKS_INVISIBLE, "an invisible direction mark"},
    {"\u2010", "-", LOOKS_DASH, "a typographic hyphen"},
    {"\u2011", "-", LOOKS_DASH, "a no-break hyphen"},
    {"\u2012", "-", LOOKS_DASH, "a figure dash"},
    {"\u2013", "-", LOOKS_DASH, "an en dash"},
    {"\u2014", "-", LOOKS_DASH, "an em dash"},
    {"\u2018", "'", LOOKS_QUOTE, "a curly quote"},
    {"\u2019", "'", LOOKS_QUOTE, "a curly quote"},
    {"\u201c", "\"", LOOKS_QUOTE, "a curly quote"},
    {"\u201d", "\"", LOOKS_QUOTE, "a curly quote"},
    {"\u201e", "\"", LOOKS_QUOTE, "a curly quote"},
    {"\u202f", " ", LOOKS_SPACE, "a narrow no-break space"},
    {"\u2060", "", LOOKS_INVISIBLE, "an invisible word joiner"},
    {"\u2212", "-", LOOKS_DASH, "a minus sign"},
    {"\u2715", "x", LOOKS_SIGN, "a multiplication sign"},
    {"\u3000", " ", LOOKS_SPACE, "a wide space"},
    {BYTE_ORDER_MARK, "", LOOKS_INVISIBLE, "an invisible byte-order mark"},
    {"\uff05", "%", LOOKS_SIGN, "a full-width %"},
    {"\uff0c", ",", LOOKS_WIDE, "a full-width comma"},
    {"\uff0d", "-", LOOKS_DASH, "a full-width hyphen"},
    {"\uff1a", ":", LOOKS_WIDE, "a full-width colon"},
    {"\uff1d", "=", LOOKS_WIDE, "a full-width ="},
};

static int compare_start(const void *text, const void *lookalike) {
    const unsigned char *a = text, *b = (const void *)((const Lookalike *)lookalike)->bytes;
    for (; *b && *a == *b; b++)
        a++;
    return *b ? *a - *b : 0;
}

const Lookalike *lookalike_at(const char *text) {
    return *text & 0x80
               ? bsearch(text, lookalikes, COUNT_OF(lookalikes), sizeof *lookalikes, compare_start)
               : NULL;
}

bool lookalike_is_blank(const Lookalike *lookalike) {
    return lookalike && lookalike->looks <= LOOKS_JOINER;
}
