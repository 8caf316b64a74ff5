#include "show/question.h"

#include <string.h>

#include "base/files.h"
#include "show/scene.h"

bool question_is_open(Question question) {
    return !(question.launch || question.block || question.warp || question.thread ||
             question.step || question.line);
}

static Problem read_number(const char *option, const char *typed, long first, long count,
                           long *number) {
    if (typed && (!text_to_long(typed, number) || *number < first || *number >= first + count))
        return text_format("--%s takes a number from %ld to %ld here, not '%s'", option, first,
                           first + count - 1, typed);
    *number -= typed ? first : 0;
    return NULL;
}

/* "5", "1,2" or "(1, 2)". */
static Problem read_coordinates(const char *option, const char *typed, const long sides[3],
                                long *number) {
    Strings parts = text_split(typed ? typed : "", "(), ");
    bool fits = parts.count >= 1 && parts.count <= 3;
    long total = 0, value;
    for (size_t i = parts.count; fits && i-- > 0;) {
        fits = text_to_long(parts.items[i], &value) && value >= 0 &&
               value < (parts.count == 1 ? sides_product(sides) : sides[i]);
        total = fits ? total * sides[i] + value : 0;
    }
    if (typed && !fits)
        return text_format("--%s goes from %s to %s here, so it cannot be '%s'", option,
                           sides_coordinates(sides, 0),
                           sides_coordinates(sides, sides_product(sides) - 1), typed);
    *number = typed ? total : *number;
    return NULL;
}

/* "13" is a line of the user's own file, if that has such a line; else of any. Or "block.cuh:9". */
static Problem read_line(const Trace *trace, const char *typed, Choice *choice) {
    Places lines = scene_lines(trace, *choice);
    const char *colon = strrchr(typed, ':');
    Strings names = {0};
    LIST_EACH (place, lines) {
        const char *name = trace_place_name(trace, *place);
        bool is_main = text_equal(place->file, trace->main);
        bool fits =
            colon ? text_equal(name, path_name(typed)) : text_equal(strrchr(name, ':') + 1, typed);
        if (fits && (is_main || !choice->line.file))
            choice->line = *place;
        LIST_ADD(&names, is_main ? strrchr(name, ':') + 1 : name);
    }
    if (!choice->line.file)
        return text_format(
            "no kernel used global or shared memory on line %s. The lines that did: %s", typed,
            names.count ? text_join(names, ", ") : "none");
    return NULL;
}

Problem question_choice(const Trace *trace, Question question, Choice *choice) {
    *choice = ANY_CHOICE;
    if (!trace->launches.count)
        return "no kernel ran, so there is nothing to choose from";
    TRY(read_number("launch", question.launch, 1, (long)trace->launches.count, &choice->launch));
    if (question.line)
        TRY(read_line(trace, question.line, choice));
    Choice culprit = scene_culprit(trace);
    Requests on_line = trace_select(trace, *choice);
    if (choice->launch == ANY)
        choice->launch = question.line           ? on_line.items[0]->launch
                         : culprit.launch != ANY ? culprit.launch
                                                 : 0;
    const Launch *launch = &trace->launches.items[choice->launch];
    choice->block = culprit.block;
    if (culprit.launch != choice->launch || !trace_select(trace, *choice).count)
        choice->block = question.line ? on_line.items[0]->block : 0;
    TRY(read_coordinates("block", question.block, launch->grid, &choice->block));
    TRY(read_number("warp", question.warp, 0, (sides_product(launch->block) + WARP - 1) / WARP,
                    &choice->warp));
    TRY(read_coordinates("thread", question.thread, launch->block, &choice->thread));
    if (question.warp && question.thread)
        return "give --warp or --thread: a thread is in one warp";
    return read_number("step", question.step, 0, INT32_MAX, &choice->step);
}
