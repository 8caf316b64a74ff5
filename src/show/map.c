#include "show/map.h"

#include <string.h>

enum { MOST_ELEMENTS = 1 << 17, FARTHEST_STRAY = 4096, RULE_EVERY = 8 };

/* How much of a map is drawn. More rows alike than `alike` are shortened. */
typedef struct {
    long rows, columns, columns_beside_threads, alike;
} Room;

static const Room TERMINAL = {32, 72, 48, 3}, PAGE = {96, 96, 64, 40};

static long clamp(long value, long least, long most) {
    return value > most ? (most < least ? least : most) : value < least ? least : value;
}

static long row_start(long element, long columns) {
    return (element - (element < 0 ? columns - 1 : 0)) / columns * columns;
}

Map map_of(const Trace *trace, int number, Requests requests, long focus, long vector_columns) {
    const Array *array = &trace->arrays.items[number];
    long elements = array_elements(array), from = 0, to = elements;
    long columns =
        array->columns && array->columns <= MOST_ELEMENTS / 4 ? array->columns : vector_columns;
    LIST_EACH (each, requests) {
        const Request *request = *each;
        if (!request->is_stray || request->array != number)
            continue;
        EACH_ELEMENT (element, array, request, __builtin_ctz(request->lanes)) {
            from = element < from && element >= -FARTHEST_STRAY ? element : from;
            to = element >= to && element < elements + FARTHEST_STRAY ? element + 1 : to;
        }
    }
    from = row_start(clamp(focus - MOST_ELEMENTS / 2, from, to - MOST_ELEMENTS), columns);
    to = row_start(clamp(to, from + 1, from + MOST_ELEMENTS + columns) + columns - 1, columns);
    Map map = {trace,
               array,
               columns,
               from,
               to - from,
               clamp(focus, from, to - 1),
               pool_alloc(to - from + 1),
               NULL};
    for (long i = from; i < to; i++)
        map.marks[i - from] = i >= 0 && i < elements ? MARK_NOBODY : ' ';
    return map;
}

char *map_at(const Map *map, long element) {
    return element >= map->first && element - map->first < map->count
               ? &map->marks[element - map->first]
               : NULL;
}

long map_count(const Map *map, char mark) {
    long count = 0;
    for (long i = 0; i < map->count; i++)
        count += map->marks[i] == mark;
    return count;
}

typedef struct {
    const Map *map;
    long left, width; /* the columns that are drawn */
    int label_width;
} Window;

static bool is_matrix(const Map *map) {
    return map->columns == map->array->columns;
}

static const char *thread_of(const Map *map, const Owner *owner) {
    const long *sides = map->trace->launches.items[owner->launch].block;
    return text_replace(sides_coordinates(sides, owner->thread), " ", "");
}

static bool is_next_in_block(const Owner *last, const Owner *next) {
    return last->launch == next->launch && last->block == next->block &&
           last->thread != next->thread;
}

/* The first two and the last, of the leftmost block. */
static const char *threads_in(const Window *window, long start) {
    const Map *map = window->map;
    const Owner *seen[3] = {0}, *last = NULL;
    long count = 0;
    for (const Owner *at = map->owners + start; at < map->owners + start + window->width; at++)
        if (at->thread != ANY && (!last || is_next_in_block(last, at)))
            last = seen[clamp(count++, 0, 2)] = at;
    Strings words = {0};
    for (long i = 0; i < count && i < 3; i++)
        LIST_ADD(&words,
                 text_format("%s%s", i == 2 && count > 3 ? ".. " : "", thread_of(map, seen[i])));
    long room = 78 - window->label_width - window->width;
    if (count > 2 && (long)strlen(text_join(words, " ")) > room)
        return text_format("%.*s", (int)room,
                           text_format("%s .. %s", words.items[0], thread_of(map, last)));
    return count ? text_join(words, " ") : NULL;
}

static Strings tips_for(const Window *window, long start, size_t count) {
    const Map *map = window->map;
    Strings tips = {0};
    for (long at = start; at < start + (long)count; at++) {
        const Owner *owner = &map->owners[at];
        const char *name = array_element_name(map->array, map->first + at);
        Choice who = {owner->launch, owner->block, ANY, owner->thread, ANY, {NULL, 0}};
        LIST_ADD(&tips, owner->thread == ANY
                            ? name
                            : text_format("%s: %s", name, trace_who(map->trace, who)));
    }
    return tips;
}

static long row_label(const Map *map, long row) {
    long element = map->first + row * map->columns;
    return is_matrix(map) ? element / map->columns : element;
}

static void draw_row(const Window *window, long row, Picture *picture, Drawn *drawn) {
    const Map *map = window->map;
    long start = row * map->columns + window->left;
    char *marks = text_slice(map->marks + start, window->width);
    const char *note = map->owners ? threads_in(window, start) : NULL;
    for (long end = window->width; !note && end > 0 && marks[end - 1] == ' ';)
        marks[--end] = '\0';
    for (long at = 0; marks[at]; at++)
        if (!drawn->first[(int)marks[at]])
            drawn->first[(int)marks[at]] = map->marks + start + at;
    picture_marks(picture, text_format("%*ld ", window->label_width - 1, row_label(map, row)),
                  marks, note);
    if (picture->is_page && map->owners)
        picture->rows.items[picture->rows.count - 1].tips = tips_for(window, start, strlen(marks));
}

static void draw_ruler(const Window *window, Picture *picture) {
    const char *ruler = "";
    for (long at = 0; at < window->width; at += RULE_EVERY) {
        const char *sign = at && !is_matrix(window->map) ? "+" : "";
        const char *longer = text_format("%-*s%s%ld", (int)at, ruler, sign, window->left + at);
        ruler = (long)strlen(longer) <= window->width ? longer : ruler;
    }
    if (window->map->owners)
        ruler = text_format("%-*s  by threads", (int)window->width, ruler);
    picture_marks(picture, text_format("%*s%s", window->label_width, "", ruler), "", NULL);
}

/* A line of the picture: one row, or a number of rows that are like the one before. */
typedef struct {
    long row, alike;
} Line;
typedef LIST(Line) Lines;

static Lines lines_of(const Window *window, Room room, size_t *focused) {
    const Map *map = window->map;
    const long rows = map->count / map->columns, focus = (map->focus - map->first) / map->columns;
    const char *marks = map->marks + window->left;
    Lines lines = {0};
    for (long row = 0, end; row < rows; row = end) {
        for (end = row + 1; end < rows && !memcmp(marks + row * map->columns,
                                                  marks + end * map->columns, window->width);)
            end++;
        *focused = row <= focus ? lines.count : *focused;
        /* Two rows show how the threads go on. Rows without threads need only one. */
        const long kept = map->owners ? 2 : 1,
                   alike = end - row > room.alike + kept ? end - row - kept - 1 : 0;
        for (long each = row; each < end; each += alike && each == row + kept ? alike : 1)
            LIST_ADD(&lines, (Line){each, each == row + kept ? alike : 0});
    }
    return lines;
}

static void say_window(const Window *window, long top, long bottom, Picture *picture) {
    const Map *map = window->map;
    long elements = array_elements(map->array), first = map->first + top * map->columns;
    long end = map->first + (bottom + 1) * map->columns;
    if (first <= 0 && end >= elements && (window->width == map->columns || !is_matrix(map)))
        return;
    if (is_matrix(map))
        picture_say(picture,
                    "This is a window: rows %ld to %ld of %ld, and columns %ld to %ld of %ld.",
                    row_label(map, top), row_label(map, bottom), elements / map->columns,
                    window->left, window->left + window->width - 1, map->columns);
    else
        picture_say(picture, "This is a window: elements %ld to %ld of %ld.", first,
                    (end < elements ? end : elements) - 1, elements);
}

Drawn map_draw(const Map *map, Picture *picture) {
    const Room room = picture->is_page ? PAGE : TERMINAL;
    long rows = map->count / map->columns;
    long label = (long)strlen(text_format("%ld", row_label(map, rows - 1) > -row_label(map, 0) * 10
                                                     ? row_label(map, rows - 1)
                                                     : row_label(map, 0)));
    Window window = {.map = map, .label_width = (int)clamp(label, 3, 20) + 1};
    window.width = clamp(map->columns, 1, map->owners ? room.columns_beside_threads : room.columns);
    if (rows == 1 && map->first == 0 && !map_count(map, MARK_STRAY))
        window.width = clamp(array_elements(map->array), 1, window.width);
    long column = (map->focus - map->first) % map->columns;
    window.left = clamp((column - window.width / 2) / RULE_EVERY * RULE_EVERY, 0,
                        map->columns - window.width);
    size_t focused = 0;
    Lines lines = lines_of(&window, room, &focused);
    Drawn drawn = {0};
    if (!lines.items)
        return drawn;
    long top = clamp((long)focused - room.rows / 3, 0, (long)lines.count - room.rows);
    long end = clamp(top + room.rows, 0, (long)lines.count);
    top -= lines.items[top].alike > 0;
    end += lines.items[end - 1].alike > 0;
    draw_ruler(&window, picture);
    for (const Line *line = lines.items + top; line < lines.items + end; line++)
        if (line->alike)
            picture_marks(picture,
                          text_format("%*s %ld more rows like these", window.label_width - 1, ":",
                                      line->alike),
                          "", NULL);
        else
            draw_row(&window, line->row, picture, &drawn);
    say_window(&window, lines.items[top].row, lines.items[end - 1].row, picture);
    return drawn;
}
