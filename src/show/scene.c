#include "show/scene.h"

#include <string.h>

#include "show/draw.h"

enum { MOST_LAUNCHES_NAMED = 6, MOST_OUTPUTS = 4 };

static const char *sides_name(const long sides[3]) {
    return sides[2] > 1   ? text_format("dim3(%ld, %ld, %ld)", sides[0], sides[1], sides[2])
           : sides[1] > 1 ? text_format("dim3(%ld, %ld)", sides[0], sides[1])
                          : text_format("%ld", sides[0]);
}

const char *scene_launch_name(const Launch *launch) {
    return text_format("%s<<<%s, %s>>>", launch->kernel, sides_name(launch->grid),
                       sides_name(launch->block));
}

bool scene_has_mistake(const Trace *trace) {
    return trace->finding || trace->said.count ||
           (trace->size && !trace->returned && !trace->lacks);
}

/* The last thread to write the first wrong element that any thread wrote. Of the many that add to
 * one with atomics, no one thread is to blame. */
static Choice wrong_writer(const Trace *trace, int number, long *element) {
    enum { MOST_TRIED = 64 };
    const Array *array = &trace->arrays.items[number];
    Choice found = ANY_CHOICE;
    for (size_t i = 0; i < array->wrong.count && found.launch == ANY; i += 1 + i / MOST_TRIED) {
        long offset = array->wrong.items[i];
        *element = array_element_at(array, offset);
        LIST_EACH (request, trace->requests)
            if (request->array == number && request->action != ACTION_LOAD)
                EACH_LANE (lane, request)
                    if (offset >= request->offsets[lane] &&
                        offset < request->offsets[lane] + request->bytes) {
                        found = choice_of_lane(request, lane);
                        found.thread = request->action == ACTION_ATOMIC ? ANY : found.thread;
                    }
    }
    return found;
}

static Choice culprit(const Trace *trace, const char **wrong_element) {
    if (trace->racers.count)
        return choice_of_lane(&trace->racers.items[1], __builtin_ctz(trace->racers.items[1].lanes));
    LIST_EACH (request, trace->requests)
        if (request->is_stray)
            return choice_of_lane(request, __builtin_ctz(request->lanes));
    LIST_EACH (array, trace->arrays) {
        long element = 0;
        Choice writer = wrong_writer(trace, (int)(array - trace->arrays.items), &element);
        if (writer.launch == ANY)
            continue;
        *wrong_element = array_element_name(array, element);
        return writer;
    }
    if (!trace->finding || !trace->requests.count)
        return ANY_CHOICE;
    const Request *last = &trace->requests.items[trace->requests.count - 1];
    return choice_of_block(last->launch, last->block);
}

Choice scene_culprit(const Trace *trace) {
    const char *element;
    return culprit(trace, &element);
}

static int by_place(const void *left, const void *right) {
    const Place *a = left, *b = right;
    return strcmp(a->file, b->file) ? strcmp(a->file, b->file) : (int)(a->line - b->line);
}

Places scene_lines(const Trace *trace, Choice choice) {
    Requests requests = trace_select(trace, choice);
    bool *is_used = pool_alloc(trace->sites.count + 1);
    LIST_EACH (request, requests)
        is_used[(*request)->site] = true;
    Places all = {0}, lines = {0};
    for (size_t site = 0; site < trace->sites.count; site++)
        if (is_used[site] && trace->sites.items[site].line)
            LIST_ADD(&all, trace->sites.items[site]);
    LIST_SORT(all, by_place);
    LIST_EACH (place, all)
        if (place == all.items || !place_equal(*place, place[-1]))
            LIST_ADD(&lines, *place);
    return lines;
}

/* The most wasteful; of those, the fullest; and of those, the first. */
static const Request *more_telling(const Request *best, const Request *other) {
    if (other->is_stray || !best)
        return other->is_stray ? best : other;
    int more_waste = other->cost * best->least - best->cost * other->least;
    bool is_fuller = __builtin_popcount(other->lanes) > __builtin_popcount(best->lanes);
    return more_waste > 0 || (more_waste == 0 && is_fuller) ? other : best;
}

/* One request for each array and action, and then all that the line does with that array. */
static void draw_line(const Trace *trace, Choice choice, Picture *picture) {
    Requests requests = trace_select(trace, choice), telling = {0};
    LIST_EACH (request, requests) {
        size_t i = 0;
        while (i < telling.count && (telling.items[i]->array != (*request)->array ||
                                     telling.items[i]->action != (*request)->action))
            i++;
        if (i < telling.count)
            telling.items[i] = more_telling(telling.items[i], *request);
        else if (!(*request)->is_stray)
            LIST_ADD(&telling, *request);
    }
    LIST_EACH (request, telling)
        draw_request(trace, *request, picture);
    if (choice.warp != ANY || choice.thread != ANY || !telling.count || picture->is_page)
        draw_uses(trace, choice, picture);
}

void scene_of(const Trace *trace, Choice choice, Picture *picture) {
    if (choice.line.file) {
        draw_line(trace, choice, picture);
        return;
    }
    draw_uses(trace, choice, picture);
    if (choice.warp == ANY && choice.thread == ANY && choice.step == ANY)
        draw_steps(trace, choice, picture);
}

static void say_what_ran(const Trace *trace, Picture *picture) {
    picture_heading(picture, "%s on the CPU model%s%s", trace_place_name(trace, (Place){"", 0}),
                    trace->size ? ", at " : "", trace->size ? trace->size : "");
    const Launch *launches = trace->launches.items;
    size_t count = trace->launches.count, first = 0;
    for (size_t rows = 0, end; first < count && rows < MOST_LAUNCHES_NAMED; first = end, rows++) {
        const char *name = scene_launch_name(&launches[first]);
        for (end = first + 1; end < count && text_equal(scene_launch_name(&launches[end]), name);)
            end++;
        picture_say(picture, "  %s%s",
                    count == 1         ? ""
                    : end == first + 1 ? text_format("launch %zu: ", end)
                                       : text_format("launches %zu to %zu: ", first + 1, end),
                    name);
    }
    if (first < count)
        picture_say(picture, "  and %zu more", count - first);
    if (!count)
        picture_say(picture, "No kernel ran.");
    if (trace->finding)
        picture_say(picture, "%s: error: %s",
                    trace_place_name(trace, trace->sites.items[trace->finding_site]),
                    trace->finding);
    else if (trace->said.count)
        picture_say(picture, "Wrong: %s.", text_join(trace->said, "; "));
    else if (trace->size && trace->returned)
        picture_say(picture, "The result is right at this size.");
    else if (trace->size && !trace->lacks)
        picture_say(picture, "The function ended the program, and did not return.");
    if (trace->lacks)
        picture_say(picture, "The rest needs a GPU because of %s.", trace->lacks);
    else if (trace->finding && !trace->returned && trace->size)
        picture_say(picture, "The model stopped there, so some threads may not have run.");
    if (trace->is_cut)
        picture_say(picture,
                    "This is a window: the run is too long for all of its writes to be drawn.");
}

typedef struct {
    bool is_written, has_stray;
} Use;

static Use *uses_of(const Trace *trace) {
    Use *uses = pool_alloc((trace->arrays.count + 1) * sizeof(Use));
    LIST_EACH (request, trace->requests) {
        uses[request->array].is_written |= request->action != ACTION_LOAD && !request->is_stray;
        uses[request->array].has_stray |= request->is_stray;
    }
    return uses;
}

/* An exercise's outputs, and then whatever else the kernels wrote. Gives whether each element of
 * the outputs was written. */
static bool draw_outputs(const Trace *trace, const Use *uses, Picture *picture) {
    int count = 0;
    bool are_written = true, strays = false;
    for (size_t i = 0; i < trace->arrays.count; i++)
        strays |= uses[i].has_stray;
    for (int outputs = 1; outputs >= 0; outputs--)
        for (int i = 0; i < (int)trace->arrays.count; i++) {
            const Array *array = &trace->arrays.items[i];
            bool is_drawn =
                outputs || (uses[i].is_written && !array->shared && (uses[i].has_stray || !strays));
            if (array->is_output == outputs && is_drawn && count++ < MOST_OUTPUTS)
                are_written &= draw_writers(trace, i, picture) || !outputs;
        }
    if (count > MOST_OUTPUTS)
        picture_say(picture, "This is a window: the kernels wrote %d more arrays.",
                    count - MOST_OUTPUTS);
    return are_written;
}

static void draw_arrays(const Trace *trace, Picture *picture) {
    const Use *uses = uses_of(trace);
    bool may_miss_input =
        draw_outputs(trace, uses, picture) && trace->said.count && !trace->finding;
    for (int i = 0; i < (int)trace->arrays.count; i++) {
        const Array *array = &trace->arrays.items[i];
        if ((uses[i].has_stray || (may_miss_input && array->is_input)) && !uses[i].is_written &&
            !array->is_output && !array->shared)
            draw_unread(trace, i, picture);
    }
}

static void draw_mistake(const Trace *trace, Picture *picture) {
    const char *element = NULL;
    Choice choice = culprit(trace, &element);
    if (choice.launch == ANY || trace->racers.count ||
        !trace_has_whole_block(trace, choice.launch, choice.block))
        return;
    Choice block = choice_of_block(choice.launch, choice.block);
    size_t before = picture->rows.count;
    draw_garbage(trace, block, picture);
    if (!element || picture->rows.count > before)
        return;
    if (choice.thread != ANY) {
        picture_heading(picture, "%s is wrong, and %s wrote it last.", element,
                        trace_who(trace, choice));
        draw_uses(trace, choice, picture);
    }
    draw_steps(trace, block, picture);
}

static void draw_pattern(const Trace *trace, Picture *picture) {
    const Request *worst = NULL;
    LIST_EACH (request, trace->requests)
        worst = more_telling(worst, request);
    if (!worst)
        return;
    const Launch *first = trace->launches.items;
    draw_steps(trace, choice_of_block(0, first->whole.count ? first->whole.items[0] : 0), picture);
    if (worst->cost >= 2 * worst->least &&
        worst->cost > 2 - trace->arrays.items[worst->array].shared)
        draw_request(trace, worst, picture);
}

void scene_overview(const Trace *trace, Picture *picture) {
    const Request *racer = trace->racers.items;
    bool is_about_order = has_several_streams(trace) && !trace->size && !trace->finding;
    LIST_EACH (work, trace->works)
        is_about_order |= work->races;
    say_what_ran(trace, picture);
    /* A program that fails its own check may have wanted a second stream. */
    if (has_several_streams(trace) || (!trace->size && trace->said.count && trace->works.count > 1))
        draw_timeline(trace, picture);
    if (racer)
        draw_race(trace, picture);
    /* A terminal has no room for what merely follows from a race, nor for a pipeline's arrays. */
    if (picture->is_page || !(racer || is_about_order))
        draw_arrays(trace, picture);
    else if (racer && !trace->arrays.items[racer->array].shared)
        draw_writers(trace, racer->array, picture);
    scene_has_mistake(trace) ? draw_mistake(trace, picture) : draw_pattern(trace, picture);
}
