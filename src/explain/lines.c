#include "explain/lines.h"

#include <endian.h>
#include <stdint.h>
#include <string.h>

#include "base/unicode.h"

enum { ESCAPE = 0x1b, DELETE = 0x7f, LONGEST_LOOKALIKE = 3 };

/* Only characters that end with such a byte are looked up. That takes in curly quotes, the no-break
 * space and the byte-order mark, and spares the blocks that progress bars are drawn with. */
enum { FIRST_ENDING = 0x98, LAST_ENDING = 0xbf };

static void give_line(LineReader *reader, bool cut_after) {
    char *text = reader->buffers[reader->current];
    size_t length = reader->length;
    if (!cut_after && length && text[length - 1] == ' ')
        length--;
    if (length) {
        text[length] = '\0';
        reader->current ^= 1;
        reader->take(reader->context, &(Line){text, length, reader->lines_ended + 1, reader->cut,
                                              cut_after, reader->buffers[reader->current]});
    }
    reader->cut = cut_after;
    reader->length = cut_after ? LINE_OVERLAP : 0;
    if (cut_after)
        memcpy(reader->buffers[reader->current], text + length - LINE_OVERLAP, LINE_OVERLAP);
}

static void append(LineReader *reader, char byte) {
    const char *text = reader->buffers[reader->current];
    if (byte == ' ' && (!reader->length || text[reader->length - 1] == ' '))
        return;
    if (reader->length == LINE_WINDOW)
        give_line(reader, true);
    reader->buffers[reader->current][reader->length++] = byte;
}

/* A dash stays as it is: in the line that is quoted back, it may be the very mistake. */
static void straighten_last_character(LineReader *reader) {
    char *text = reader->buffers[reader->current];
    size_t start = reader->length - 1;
    while (start && reader->length - start < LONGEST_LOOKALIKE && (text[start] & 0xc0) == 0x80)
        start--;
    text[reader->length] = '\0';
    const Lookalike *found = lookalike_at(text + start);
    if (!found || text[start + strlen(found->bytes)] ||
        (found->looks != LOOKS_QUOTE && !lookalike_is_blank(found)))
        return;
    reader->length = start;
    if (*found->plain)
        append(reader, *found->plain);
}

static EscapeState after_escaped_byte(EscapeState state, unsigned char byte) {
    if (state == IN_TITLE)
        return byte == '\a' ? IN_TEXT : IN_TITLE;
    if (state == IN_CONTROL_SEQUENCE)
        return byte < '@' ? IN_CONTROL_SEQUENCE : IN_TEXT;
    if (byte == '[' || byte == ']')
        return byte == '[' ? IN_CONTROL_SEQUENCE : IN_TITLE;
    return byte < '0' ? AFTER_ESCAPE : IN_TEXT;
}

static void take_byte(LineReader *reader, unsigned char byte) {
    if (byte == '\n' || byte == '\r') {
        give_line(reader, false);
        reader->lines_ended += byte == '\n';
        reader->escape = IN_TEXT;
    } else if (byte == ESCAPE) {
        reader->escape = AFTER_ESCAPE;
    } else if (reader->escape != IN_TEXT) {
        reader->escape = after_escaped_byte(reader->escape, byte);
    } else if (byte == '\t') {
        append(reader, ' ');
    } else if (byte >= ' ' && byte != DELETE) {
        append(reader, (char)byte);
        if (byte >= FIRST_ENDING && byte <= LAST_ENDING)
            straighten_last_character(reader);
    }
}

typedef unsigned char Block __attribute__((vector_size(16)));

/* Nearly all of a log needs no cleaning, and is copied here a block at a time. It stops before any
 * byte that take_byte must see. The byte before `at` must be the last that was kept. */
static const unsigned char *take_plain_run(LineReader *reader, const unsigned char *at,
                                           const unsigned char *end) {
    char *text = reader->buffers[reader->current];
    size_t length = reader->length, count = sizeof(Block);
    while (count == sizeof(Block) && at + count <= end && length + count <= LINE_WINDOW) {
        Block block, before;
        memcpy(&block, at, sizeof block);
        memcpy(&before, at - 1, sizeof before);
        memcpy(text + length, &block, sizeof block);
        Block special =
            (Block)((block < ' ') | (block == DELETE) | ((block == ' ') & (before == ' ')) |
                    ((block >= FIRST_ENDING) & (block <= LAST_ENDING)));
        uint64_t halves[2];
        memcpy(halves, &special, sizeof halves);
        if (halves[0] | halves[1])
            count = (halves[0] ? __builtin_ctzll(le64toh(halves[0]))
                               : 64 + __builtin_ctzll(le64toh(halves[1]))) /
                    8;
        at += count;
        length += count;
    }
    reader->length = length;
    return at;
}

void lines_feed(LineReader *reader, const char *bytes, size_t size) {
    const unsigned char *at = (const unsigned char *)bytes, *end = at + size;
    while (at < end) {
        unsigned char byte = *at++;
        take_byte(reader, byte);
        if (reader->escape != IN_TEXT || !reader->length ||
            reader->buffers[reader->current][reader->length - 1] != (char)byte)
            continue;
        while (byte == ' ' && at < end && *at == ' ')
            at++;
        at = take_plain_run(reader, at, end);
    }
}

void lines_finish(LineReader *reader) {
    give_line(reader, false);
    reader->escape = IN_TEXT;
}
