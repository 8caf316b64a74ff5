/* What one thread, warp or block reads and writes. */
#include <string.h>

#include "show/draw.h"
#include "show/map.h"

#define MARK_READ 'R'
#define MARK_WRITTEN 'W'
#define MARK_BOTH 'B'

enum { VECTOR_COLUMNS = 64, MOST_ARRAYS = 6, MOST_STEPS = 18 };

static Requests those_on(Requests requests, int array) {
    Requests kept = {0};
    LIST_EACH (request, requests)
        if ((*request)->array == array)
            LIST_ADD(&kept, *request);
    return kept;
}

static long element_of(const Trace *trace, const Request *request, long thread) {
    int lane = thread == ANY ? __builtin_ctz(request->lanes) : (int)(thread % WARP);
    return array_element_at(&trace->arrays.items[request->array], request->offsets[lane]);
}

static char with_use(char mark, Action action) {
    char use = action == ACTION_LOAD    ? MARK_READ
               : action == ACTION_STORE ? MARK_WRITTEN
                                        : MARK_BOTH;
    return mark == MARK_NOBODY || mark == use ? use : MARK_BOTH;
}

/* One warp's marks are its lanes; any other's say how the element was used. */
static void mark_uses(Map *map, Requests requests, Choice choice) {
    bool by_lane = choice.warp != ANY && choice.thread == ANY;
    LIST_EACH (request, requests)
        EACH_LANE (lane, *request)
            EACH_ELEMENT (element, map->array, *request, lane) {
                char *mark = map_at(map, element);
                if (!mark || (choice.thread != ANY && lane != choice.thread % WARP))
                    continue;
                if (*mark == ' ' || *mark == MARK_STRAY)
                    *mark = MARK_STRAY;
                else if (!by_lane)
                    *mark = with_use(*mark, (*request)->action);
                else
                    *mark = *mark == MARK_NOBODY || *mark == lane_mark(lane) ? lane_mark(lane)
                                                                             : MARK_SEVERAL;
            }
}

/* Shared memory starts as garbage, so that is what a read finds if no step so far has written. */
static void mark_garbage(Map *map, Requests requests, Choice choice, int number) {
    Choice whole_block = choice_of_block(choice.launch, choice.block);
    Requests all = those_on(trace_select(map->trace, whole_block), number);
    int *written_by = pool_alloc(map->count * sizeof(int)); /* the step, plus 1 */
    LIST_EACH (request, all)
        EACH_LANE (lane, *request)
            EACH_ELEMENT (element, map->array, *request, lane)
                if ((*request)->action == ACTION_STORE && map_at(map, element) &&
                    !written_by[element - map->first])
                    written_by[element - map->first] = (*request)->step + 1;
    LIST_EACH (request, requests)
        EACH_LANE (lane, *request)
            EACH_ELEMENT (element, map->array, *request, lane) {
                char *mark = map_at(map, element);
                if (!mark || *mark == MARK_STRAY ||
                    (choice.thread != ANY && lane != choice.thread % WARP))
                    continue;
                int step = written_by[element - map->first] - 1;
                if ((*request)->action != ACTION_STORE && (step < 0 || step > (*request)->step))
                    *mark = MARK_GARBAGE;
            }
}

static Map map_of_uses(const Trace *trace, Requests requests, Choice choice) {
    const Request *first = requests.items[0];
    Map map = map_of(trace, first->array, requests, element_of(trace, first, choice.thread),
                     VECTOR_COLUMNS);
    mark_uses(&map, requests, choice);
    if (map.array->shared && trace_has_whole_block(trace, choice.launch, choice.block))
        mark_garbage(&map, requests, choice, first->array);
    const char *mistake = strpbrk(map.marks, (char[]){MARK_GARBAGE, MARK_STRAY, '\0'});
    map.focus = mistake ? map.first + (mistake - map.marks) : map.focus;
    return map;
}

static void explain(Drawn drawn, Picture *picture) {
    static const char *const keys[] = {"R read",
                                       "W written",
                                       "B read and written",
                                       "+ several lanes",
                                       "? read, but never written",
                                       "! outside the array"};
    Strings parts = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (drawn.first[(int)*keys[i]])
            LIST_ADD(&parts, keys[i]);
    bool has_lanes = false;
    for (int lane = 0; lane < WARP; lane++)
        has_lanes |= drawn.first[(int)lane_mark(lane)] != NULL;
    if (has_lanes)
        LIST_ADD(&parts, "A mark is a lane. " LANE_KEY);
    picture_say(picture, "  %s", text_join(parts, "   "));
}

static const char *name_of(const Array *array) {
    return text_format("%s'%s'", array->shared ? "the shared array " : "", array->name);
}

static void draw_map(const Map *map, Choice choice, Picture *picture) {
    const char *line = choice.line.file ? text_format(" on line %ld", choice.line.line) : "";
    const char *step = choice.step != ANY ? text_format(" in step %ld", choice.step) : "";
    picture_heading(picture, "What %s uses of %s%s%s", trace_who(map->trace, choice),
                    name_of(map->array), line, step);
    const char *used = map->marks + strspn(map->marks, ". ");
    if (choice.thread != ANY && *used && !used[1 + strspn(used + 1, ". ")] && strchr("RWB", *used))
        picture_say(picture, "  It %s %s, and nothing else.",
                    *used == MARK_READ      ? "reads"
                    : *used == MARK_WRITTEN ? "writes"
                                            : "reads and writes",
                    array_element_name(map->array, map->first + (used - map->marks)));
    else
        explain(map_draw(map, picture), picture);
}

/* The requests on each array, in the order that the arrays are first used. */
typedef LIST(Requests) Groups;

static Groups by_array(const Trace *trace, Choice choice) {
    Requests requests = trace_select(trace, choice);
    size_t *places = pool_alloc((trace->arrays.count + 1) * sizeof(size_t));
    Groups groups = {0};
    LIST_EACH (request, requests) {
        size_t *place = &places[(*request)->array];
        if (!*place) {
            LIST_ADD(&groups, (Requests){0});
            *place = groups.count;
        }
        LIST_ADD(&groups.items[*place - 1], *request);
    }
    return groups;
}

void draw_uses(const Trace *trace, Choice choice, Picture *picture) {
    Groups groups = by_array(trace, choice);
    LIST_EACH (group, groups) {
        if (group - groups.items == MOST_ARRAYS)
            break;
        Map map = map_of_uses(trace, *group, choice);
        draw_map(&map, choice, picture);
    }
    if (groups.count > MOST_ARRAYS)
        picture_say(picture, "It uses %zu more arrays: choose a line to see them.",
                    groups.count - MOST_ARRAYS);
}

void draw_garbage(const Trace *trace, Choice choice, Picture *picture) {
    Groups groups = by_array(trace, choice);
    LIST_EACH (group, groups) {
        if (!trace->arrays.items[group->items[0]->array].shared)
            continue;
        Map map = map_of_uses(trace, *group, choice);
        if (map_count(&map, MARK_GARBAGE) || map_count(&map, MARK_STRAY))
            draw_map(&map, choice, picture);
    }
}

/* One past the last element that these requests use. */
static long reach_of(const Array *array, Requests requests) {
    long end = 1;
    LIST_EACH (request, requests)
        EACH_LANE (lane, *request)
            EACH_ELEMENT (element, array, *request, lane)
                end = element >= end && element < array_elements(array) ? element + 1 : end;
    return end;
}

typedef LIST(Requests) Steps;

/* Gives how many elements a mark stands for. */
static long draw_step_rows(const Array *array, Steps steps, long reach, Picture *picture) {
    const long each = (reach + VECTOR_COLUMNS - 1) / VECTOR_COLUMNS,
               width = (reach + each - 1) / each;
    LIST_EACH (step, steps) {
        char *marks = memset(pool_alloc(width + 1), MARK_NOBODY, width);
        LIST_EACH (request, *step)
            EACH_LANE (lane, *request)
                EACH_ELEMENT (element, array, *request, lane)
                    if (element >= 0 && element < reach)
                        marks[element / each] = with_use(marks[element / each], (*request)->action);
        picture_marks(picture, text_format("%9s ", text_format("step %d", step->items[0]->step)),
                      marks, NULL);
    }
    return each;
}

static void draw_steps_of(const Trace *trace, Requests requests, Choice choice, Picture *picture) {
    const Array *array = &trace->arrays.items[requests.items[0]->array];
    Steps steps = {0};
    LIST_EACH (request, requests) {
        if (request == requests.items || (*request)->step != request[-1]->step)
            LIST_ADD(&steps, (Requests){request, 0});
        steps.items[steps.count - 1].count++;
    }
    const size_t all = steps.count;
    steps.count = all < MOST_STEPS ? all : MOST_STEPS;
    picture_heading(picture, "What %s does with %s, from barrier to barrier",
                    trace_who(trace, choice), name_of(array));
    long reach = reach_of(array, requests), each = draw_step_rows(array, steps, reach, picture);
    picture_say(picture, "  R read   W written   B both%s",
                each > 1 ? text_format("   A mark stands for %ld of the %ld elements.", each, reach)
                         : "");
    if (all > steps.count)
        picture_say(picture, "This is a window: the first %d of %zu steps.", MOST_STEPS, all);
    /* The top of a tree is too fine for that. */
    size_t narrow = steps.count;
    while (narrow > 0 && reach_of(array, steps.items[narrow - 1]) <= VECTOR_COLUMNS / 4)
        narrow--;
    if (each == 1 || steps.count - narrow < 2)
        return;
    picture_say(picture, "  The last steps, with a mark for each element:");
    draw_step_rows(array, (Steps){steps.items + narrow, steps.count - narrow}, VECTOR_COLUMNS / 4,
                   picture);
}

void draw_steps(const Trace *trace, Choice choice, Picture *picture) {
    Groups groups = by_array(trace, choice);
    LIST_EACH (group, groups) {
        const Array *array = &trace->arrays.items[group->items[0]->array];
        if (array->shared && !array->columns && reach_of(array, *group) > 1 &&
            group->items[group->count - 1]->step > group->items[0]->step + 1)
            draw_steps_of(trace, *group, choice, picture);
    }
}

void draw_race(const Trace *trace, Picture *picture) {
    static const char *const verbs[] = {"reads it", "writes it", "updates it atomically"};
    const Request *racers = trace->racers.items;
    const bool in_one_block = racers[0].block == racers[1].block;
    const long element = element_of(trace, racers, ANY);
    Map map = map_of(trace, racers->array, (Requests){0}, element, VECTOR_COLUMNS);
    picture_heading(picture, "The race for %s", array_element_name(map.array, element));
    for (int i = 0; i < 2; i++) {
        Choice choice = choice_of_lane(&racers[i], __builtin_ctz(racers[i].lanes));
        Place place = trace->sites.items[racers[i].site];
        picture_say(picture, "  %d: %s %s, at %s", i + 1, trace_who(trace, choice),
                    verbs[racers[i].action], trace_place_name(trace, place));
        picture_say(picture, "       %s", trace_line_text(trace, place));
        choice.step = in_one_block ? racers[i].step : ANY;
        Requests own = those_on(trace_select(trace, choice), racers->array);
        LIST_EACH (request, own)
            EACH_ELEMENT (used, map.array, *request, choice.thread % WARP) {
                char *mark = map_at(&map, used);
                if (mark && *mark != ' ')
                    *mark =
                        *mark == MARK_NOBODY || *mark == '1' + i ? (char)('1' + i) : MARK_SEVERAL;
            }
    }
    *map_at(&map, map.focus) = MARK_CLASH;
    bool both = map_draw(&map, picture).first[MARK_SEVERAL];
    picture_say(picture, "  # that element   1 and 2: what else they use%s",
                both ? "   + both" : "");
    picture_say(
        picture, "  %s",
        in_one_block
            ? text_format(
                  "Both are in step %d: no barrier lies between them, so either may come first.",
                  racers[1].step)
            : "They are in different blocks, which run in no fixed order.");
}
