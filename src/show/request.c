/* One warp's request, over the sectors of global memory or the banks of shared memory. */
#include <string.h>

#include "show/draw.h"

enum { WORD_BYTES = 4, SECTOR_WORDS = 8, BANKS = 32, SECTORS_IN_A_ROW = 4, MOST_TURNS = 8 };

/* A word of memory, and the lane that wants it. */
typedef struct {
    long number;
    char mark;
} Word;
typedef LIST(Word) Words;

static int by_number(const void *left, const void *right) {
    const Word *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

/* Each once, in the order of their addresses. */
static Words words_of(const Request *request, int first_lane, int lanes) {
    Words all = {0}, words = {0};
    EACH_LANE (lane, request)
        for (long at = 0; lane >= first_lane && lane < first_lane + lanes && at < request->bytes;
             at += WORD_BYTES)
            LIST_ADD(&all, (Word){(request->offsets[lane] + at) / WORD_BYTES, lane_mark(lane)});
    LIST_SORT(all, by_number);
    LIST_EACH (word, all)
        if (words.count && words.items[words.count - 1].number == word->number)
            words.items[words.count - 1].mark = MARK_SEVERAL;
        else
            LIST_ADD(&words, *word);
    return words;
}

static void draw_sectors(const Array *array, const Request *request, Picture *picture) {
    Words words = words_of(request, 0, WARP);
    Strings boxes = {0};
    LIST(long) sectors = {0};
    char *box = NULL;
    LIST_EACH (word, words) {
        long sector = word->number / SECTOR_WORDS,
             last = box ? sectors.items[sectors.count - 1] : sector;
        if (!box || sector != last) {
            LIST_ADD(&sectors, sector);
            LIST_ADD(&boxes, box = text_format("%c[........]", sector > last + 1 ? '~' : ' '));
        }
        box[2 + word->number % SECTOR_WORDS] = word->mark;
    }
    for (size_t i = 0; i < boxes.count; i += SECTORS_IN_A_ROW) {
        Strings row = {boxes.items + i,
                       boxes.count - i < SECTORS_IN_A_ROW ? boxes.count - i : SECTORS_IN_A_ROW};
        long element = array_element_at(array, sectors.items[i] * SECTOR_WORDS * WORD_BYTES);
        picture_marks(picture, text_format("%18.30s ", array_element_name(array, element)),
                      text_join(row, ""), NULL);
    }
    picture_say(picture, "  [ ] a sector of 32 bytes   . 4 bytes that no lane wants%s",
                strchr(text_join(boxes, ""), '~') ? "   ~ a gap" : "");
}

static void draw_banks(const Request *request, Picture *picture) {
    Strings turns = {0};
    for (int first = 0; first < WARP; first += request->together) {
        size_t queued[BANKS] = {0}, start = turns.count;
        Words words = words_of(request, first, request->together);
        LIST_EACH (word, words) {
            long bank = word->number % BANKS;
            size_t turn = start + queued[bank]++;
            while (turn >= turns.count || !turns.items)
                LIST_ADD(
                    &turns,
                    text_copy(". . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . ."));
            ((char *)turns.items[turn])[2 * bank] = word->mark;
        }
    }
    picture_marks(picture, "     bank 0       4       8       12      16      20      24      28",
                  "", NULL);
    for (size_t turn = 0; turn < turns.count; turn++)
        if (picture->is_page || turn < MOST_TURNS - 2 || turns.count <= MOST_TURNS ||
            turn == turns.count - 1)
            picture_marks(picture, text_format("  turn %2zu ", turn + 1), turns.items[turn], NULL);
        else if (turn == MOST_TURNS - 2)
            picture_marks(picture,
                          text_format("        : %zu more turns", turns.count - MOST_TURNS + 1), "",
                          NULL);
    picture_say(
        picture, "  A bank serves one word a turn.%s",
        request->together < WARP
            ? text_format(" A request this wide goes %d lanes at a time.", request->together)
            : "");
}

void draw_request(const Trace *trace, const Request *request, Picture *picture) {
    static const char *const verbs[] = {"loads from", "stores to", "updates"};
    const Array *array = &trace->arrays.items[request->array];
    Choice warp = {request->launch, request->block, request->warp, ANY, ANY, {NULL, 0}};
    picture_heading(picture, "%s: %s %s %s",
                    trace_place_name(trace, trace->sites.items[request->site]),
                    trace_who(trace, warp), verbs[request->action], array->name);
    const char *cost = text_format("%d %s%s", request->cost, array->shared ? "turn" : "sector",
                                   request->cost == 1 ? "" : "s");
    picture_say(picture,
                request->cost > request->least ? "  It takes %s, where %d would do."
                                               : "  It takes %s, and %d is the fewest.",
                cost, request->least);
    size_t first_row = picture->rows.count;
    array->shared ? draw_banks(request, picture) : draw_sectors(array, request, picture);
    bool is_shared_by_lanes = false;
    for (size_t i = first_row; i < picture->rows.count; i++)
        is_shared_by_lanes |=
            picture->rows.items[i].marks && strchr(picture->rows.items[i].marks, MARK_SEVERAL);
    picture_say(picture, "  A mark is a lane. " LANE_KEY "%s",
                is_shared_by_lanes ? "   + several lanes" : "");
    if (is_shared_by_lanes && request->action == ACTION_ATOMIC)
        picture_say(picture,
                    "  Atomics on one word also wait for each other, which is not counted here.");
}
