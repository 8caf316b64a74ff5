#include "show/choice.h"

#include "base/files.h"

enum { LARGEST_SOURCE = 4 * MIB };

long array_element_at(const Array *array, long offset) {
    return (offset - (offset < 0 ? array->element_bytes - 1 : 0)) / array->element_bytes;
}

const char *array_element_name(const Array *array, long element) {
    if (!array->columns || element < 0)
        return text_format("%s[%ld]", array->name, element);
    return text_format("%s[%ld][%ld]", array->name, element / array->columns,
                       element % array->columns);
}

long sides_product(const long sides[3]) {
    return sides[0] * sides[1] * sides[2];
}

const char *sides_coordinates(const long sides[3], long number) {
    long x = number % sides[0], y = number / sides[0] % sides[1], z = number / sides[0] / sides[1];
    return sides[2] > 1   ? text_format("(%ld, %ld, %ld)", x, y, z)
           : sides[1] > 1 ? text_format("(%ld, %ld)", x, y)
                          : text_format("%ld", x);
}

Choice choice_of_block(long launch, long block) {
    return (Choice){launch, block, ANY, ANY, ANY, {NULL, 0}};
}

Choice choice_of_lane(const Request *request, int lane) {
    Choice choice = choice_of_block(request->launch, request->block);
    choice.thread = request->warp * (long)WARP + lane;
    return choice;
}

static bool allows(long chosen, long value) {
    return chosen == ANY || chosen == value;
}

static bool is_chosen(const Trace *trace, const Request *request, Choice choice) {
    return allows(choice.block, request->block) && allows(choice.warp, request->warp) &&
           allows(choice.step, request->step) &&
           (choice.thread == ANY || (request->warp == choice.thread / WARP &&
                                     request->lanes >> choice.thread % WARP & 1)) &&
           (!choice.line.file || place_equal(trace->sites.items[request->site], choice.line));
}

Requests trace_select(const Trace *trace, Choice choice) {
    const Launch *launch = choice.launch == ANY ? NULL : &trace->launches.items[choice.launch];
    size_t end = launch ? launch->end_request : trace->requests.count;
    Requests chosen = {0};
    for (size_t i = launch ? launch->first_request : 0; i < end; i++)
        if (is_chosen(trace, &trace->requests.items[i], choice))
            LIST_ADD(&chosen, &trace->requests.items[i]);
    return chosen;
}

bool place_equal(Place one, Place other) {
    return one.line == other.line && text_equal(one.file, other.file);
}

const char *trace_place_name(const Trace *trace, Place place) {
    bool is_main = !*place.file || text_equal(place.file, trace->main);
    const char *file = path_name(is_main ? trace->source : place.file);
    return place.line ? text_format("%s:%ld", file, place.line) : file;
}

Strings trace_source(const Trace *trace, const char *file) {
    Contents source;
    if (file_read_text(*file == '/' ? file : path_join(trace->folder, file), LARGEST_SOURCE,
                       &source))
        return (Strings){0};
    return text_lines(text_unix_lines(source.text));
}

const char *trace_line_text(const Trace *trace, Place place) {
    Strings lines = trace_source(trace, place.file);
    return place.line >= 1 && place.line <= (long)lines.count
               ? text_single_spaced(text_trim(lines.items[place.line - 1]))
               : "";
}

bool trace_has_whole_block(const Trace *trace, long launch, long block) {
    LIST_EACH (whole, trace->launches.items[launch].whole)
        if (*whole == block)
            return true;
    return false;
}

const char *trace_who(const Trace *trace, Choice choice) {
    const Launch *launch = &trace->launches.items[choice.launch];
    const char *part =
        choice.thread != ANY
            ? text_format("thread %s of ", sides_coordinates(launch->block, choice.thread))
        : choice.warp != ANY ? text_format("warp %ld of ", choice.warp)
                             : "";
    return text_format("%sblock %s%s", part, sides_coordinates(launch->grid, choice.block),
                       trace->launches.count > 1 ? text_format(" in %s", launch->kernel) : "");
}
