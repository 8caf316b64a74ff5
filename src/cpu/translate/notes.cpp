// What the runtime cannot see for itself: which results are thrown away, and the size of a variable
// that is given to a copy.
#include "rewrite.h"

namespace {

bool is_statement(const Source &source, size_t call) {
    return source.is(call - 1, {";", "{", "}", ")", "else"}) &&
           source.is(source.partner(call + 1) + 1, {";"});
}

// A while loop may try again by reading the value afresh.
bool is_body_of_while(const Source &source, size_t at) {
    while (at > 0 && at < source.size()) {
        if (source.is(at - 1, {"do"}))
            return true;
        if (source.is(at - 1, {")"}) && !source.is(source.partner(at - 1) - 1, {"if"}))
            return source.is(source.partner(at - 1) - 1, {"while"});
        // Out to the if, or to the brace, that holds this statement.
        if (source.is(at - 1, {")"})) {
            at = source.partner(at - 1) - 1;
            continue;
        }
        for (at--; at > 0 && at < source.size() && !source.is(at, {"{"}); at--)
            at = source.is(at, {"}"}) ? source.partner(at) : at;
    }
    return false;
}

// An argument that is a name, perhaps after a cast or an &, has no side effect. Gives its end.
size_t plain_argument_end(const Source &source, size_t at) {
    at = source.is(at, {"("}) ? source.partner(at) + 1 : at;
    at += source.is(at, {"&"});
    return source.is_name(at) && !source.is(at, {"__null", "nullptr"}) && source.is(at + 1, {","})
               ? at + 1
               : 0;
}

size_t next_argument(const Source &source, size_t at) {
    for (; at < source.size() && !source.is(at, {",", ")"}); at++)
        at = source.is(at, {"(", "[", "{"}) ? source.partner(at) : at;
    return at + 1;
}

} // namespace

void add_notes(Source &source, size_t at) {
    if (!source.is(at + 1, {"("}) || !source.is_own(at) || source.is(at - 1, {".", "::"}))
        return;
    const std::string_view name = source[at];
    const bool exchanges = name.substr(0, 10) == "atomicExch";
    if ((exchanges || name.substr(0, 9) == "atomicCAS") && is_statement(source, at) &&
        (exchanges || !is_body_of_while(source, at))) {
        source.prepend(at, "(::warpshop_cpu::result_is_unused(), ");
        source.append(source.partner(at + 1), ")");
    }
    if (name != "cudaMemcpy" && name != "cudaMemcpyAsync")
        return;
    size_t start = at + 2;
    for (int argument = 0; argument < 2; argument++, start = next_argument(source, start))
        if (const size_t end = plain_argument_end(source, start)) {
            const std::string pointer = "(const void *)(" + source.join(start, end) + ")";
            source.prepend(start, "(::warpshop_cpu::note_object(" + std::to_string(argument) +
                                      ", " + pointer + ", __builtin_object_size(" + pointer +
                                      ", 0)), ");
            source.append(end - 1, ")");
        }
}
