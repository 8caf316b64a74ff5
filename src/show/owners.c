/* Which block and thread wrote, or read, each element of an array. */

#include <string.h>

#include "show/draw.h"
#include "show/map.h"

#define MARK_FILLED '='

enum { MOST_NAMED = 11 };

/* X would be taken for the mark of a wrong value. */
static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWYZ";

typedef struct {
    Map map;
    bool writes;
    long *first_letters; /* for each launch */
    bool *starts_atomic; /* for each element: nothing had set it before an atomic came */
    long launches;       /* that have touched the array */
} Owners;

static char letter_of(const Owners *owners, const Owner *owner) {
    return LETTERS[(owners->first_letters[owner->launch] + owner->block) % strlen(LETTERS)];
}

static void note_access(Owners *owners, const Request *request, int lane, long element) {
    Map *map = &owners->map;
    char *mark = map_at(map, element);
    if (!mark || (request->is_stray && element >= 0 && element < array_elements(map->array)))
        return;
    Owner *owner = &map->owners[element - map->first];
    Owner own = {request->launch, request->block, request->warp * (long)WARP + lane};
    bool has_rival = owner->launch == own.launch &&
                     (owner->block != own.block || (owners->writes && owner->thread != own.thread));
    if (owner->launch == ANY)
        owners->starts_atomic[element - map->first] =
            request->action == ACTION_ATOMIC && !map->array->is_input;
    if (request->is_stray)
        *mark = MARK_STRAY;
    else if (owner->launch != own.launch)
        *mark = letter_of(owners, &own);
    else if (has_rival && *mark != MARK_CLASH)
        *mark = request->action == ACTION_STORE ? MARK_CLASH : MARK_SEVERAL;
    if (owner->launch != own.launch)
        *owner = own;
}

static long focus_in(const Trace *trace, int number, Requests requests) {
    const Array *array = &trace->arrays.items[number];
    LIST_EACH (request, requests)
        if ((*request)->is_stray)
            return array_element_at(array, (*request)->offsets[__builtin_ctz((*request)->lanes)]);
    LIST_EACH (racer, trace->racers)
        if (racer->array == number)
            return array_element_at(array, racer->offsets[__builtin_ctz(racer->lanes)]);
    return array->wrong.count ? array_element_at(array, array->wrong.items[0]) : 0;
}

static Owners owners_of(const Trace *trace, int number, bool writes) {
    Requests requests = {0};
    LIST_EACH (request, trace->requests)
        if (request->array == number &&
            (request->is_stray || writes == (request->action != ACTION_LOAD)))
            LIST_ADD(&requests, request);
    Owners owners = {map_of(trace, number, requests, focus_in(trace, number, requests), WARP),
                     writes, pool_alloc((trace->launches.count + 1) * sizeof(long)), NULL, 0};
    Map *map = &owners.map;
    map->owners = pool_alloc(map->count * sizeof(Owner));
    owners.starts_atomic = pool_alloc(map->count);
    for (long i = 0; i < map->count; i++)
        map->owners[i] = (Owner){ANY, ANY, ANY};
    long launch = ANY, letters = 0;
    LIST_EACH (each, requests) {
        const Request *request = *each;
        if (request->launch != launch) {
            owners.first_letters[launch = request->launch] = letters;
            letters += sides_product(trace->launches.items[launch].grid) % (long)strlen(LETTERS);
            owners.launches++;
        }
        EACH_LANE (lane, request)
            EACH_ELEMENT (element, map->array, request, lane)
                note_access(&owners, request, lane, element);
    }
    return owners;
}

/* Each letter is named by the first element that was drawn with it. */
static void name_letters(const Owners *owners, const Drawn *drawn, Picture *picture) {
    const Map *map = &owners->map;
    Strings names = {0};
    bool repeats = false;
    for (const char *letter = LETTERS; *letter; letter++) {
        if (!drawn->first[(int)*letter])
            continue;
        const Owner *owner = &map->owners[drawn->first[(int)*letter] - map->marks];
        const Launch *launch = &map->trace->launches.items[owner->launch];
        repeats |= sides_product(launch->grid) + owners->first_letters[owner->launch] >
                   (long)strlen(LETTERS);
        if (names.count < MOST_NAMED)
            LIST_ADD(&names, text_format("%c block %s%s", *letter,
                                         sides_coordinates(launch->grid, owner->block),
                                         owners->launches > 1
                                             ? text_format(" of launch %ld", owner->launch + 1)
                                             : ""));
        else if (names.count == MOST_NAMED)
            LIST_ADD(&names, "and so on");
    }
    for (size_t i = 0, each = owners->launches > 1 ? 2 : 4; i < names.count; i += each)
        picture_say(
            picture, "  %s",
            text_join((Strings){names.items + i, names.count - i < each ? names.count - i : each},
                      "   "));
    if (repeats)
        picture_say(picture, "  After Z, the letters start again.");
}

static void explain(const Owners *owners, Drawn drawn, Picture *picture) {
    const Trace *trace = owners->map.trace;
    const struct {
        char mark;
        const char *written, *read;
    } keys[] = {
        {MARK_NOBODY,
         trace->is_cut ? "no thread has written it, as far as the trace goes"
                       : "no thread wrote it",
         "no thread read it"},
        {MARK_FILLED, "a copy or a memset wrote it, and no thread", NULL},
        {MARK_CLASH, "two or more threads wrote it", NULL},
        {MARK_SEVERAL, "several threads updated it, with atomics", "several blocks read it"},
        {MARK_WRONG, "its value is wrong", NULL},
        {MARK_GARBAGE, "it is wrong: an atomic updated it before anything had set it", NULL},
        {MARK_STRAY, "a thread went outside the array, and was stopped there",
         "a thread went outside the array, and was stopped there"},
    };
    name_letters(owners, &drawn, picture);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        long count = map_count(&owners->map, keys[i].mark);
        const char *how_many = text_format(" (%ld element%s)", count, count == 1 ? "" : "s");
        if (count)
            picture_say(picture, "  %c %s%s", keys[i].mark,
                        owners->writes ? keys[i].written : keys[i].read,
                        owners->map.count >= array_elements(owners->map.array) ? how_many : "");
    }
}

static const char *shape_of(const Array *array) {
    long elements = array_elements(array);
    return array->columns ? text_format("%ld x %ld", elements / array->columns, array->columns)
                          : text_format("%ld element%s", elements, elements == 1 ? "" : "s");
}

bool draw_writers(const Trace *trace, int number, Picture *picture) {
    Owners owners = owners_of(trace, number, true);
    Map *map = &owners.map;
    const Array *array = map->array;
    LIST_EACH (span, array->filled) {
        long from = span->first / array->element_bytes,
             end = (span->first + span->bytes) / array->element_bytes;
        for (from = from > map->first ? from : map->first; from < end && map_at(map, from);
             from++) {
            owners.starts_atomic[from - map->first] = false;
            if (*map_at(map, from) == MARK_NOBODY && array->is_output)
                *map_at(map, from) = MARK_FILLED;
        }
    }
    LIST_EACH (offset, array->wrong) {
        char *mark = map_at(map, array_element_at(array, *offset));
        if (mark && *mark != MARK_CLASH)
            *mark = *mark == MARK_NOBODY || *mark == MARK_FILLED ? MARK_NOBODY
                    : owners.starts_atomic[mark - map->marks]    ? MARK_GARBAGE
                                                                 : MARK_WRONG;
    }
    if (!map->focus && strchr(map->marks, MARK_NOBODY))
        map->focus = map->first + (strchr(map->marks, MARK_NOBODY) - map->marks);
    picture_heading(picture, "Who wrote %s (%s)", array->name, shape_of(array));
    explain(&owners, map_draw(map, picture), picture);
    return !map_count(map, MARK_NOBODY);
}

void draw_unread(const Trace *trace, int number, Picture *picture) {
    Owners owners = owners_of(trace, number, false);
    Map *map = &owners.map;
    const char *unread = strchr(map->marks, MARK_NOBODY);
    LIST_EACH (launch, trace->launches)
        unread = (long)launch->whole.count == sides_product(launch->grid) ? unread : NULL;
    if (!unread && !map_count(map, MARK_STRAY))
        return;
    if (!map_count(map, MARK_STRAY))
        map->focus = map->first + (unread - map->marks);
    picture_heading(picture, "Who read %s (%s)", map->array->name, shape_of(map->array));
    explain(&owners, map_draw(map, picture), picture);
    if (!unread && map_count(map, MARK_NOBODY))
        picture_say(picture, "  The reads of some blocks are past what the trace holds.");
}
