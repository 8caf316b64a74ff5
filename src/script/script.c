#include "script/script.h"

#include <limits.h>

#include "script/units.h"

Span script_span(const Script *script, size_t start, size_t end) {
    size_t low = 0, high = script->lines.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(script->lines.items[middle].start <= start ? &low : &high) = middle;
    }
    return (Span){start, end, (long)low + 1};
}

char *script_text(const Script *script, Span span) {
    return text_slice(script->text + span.start, span.end - span.start);
}

Span script_line(const Script *script, Span span) {
    return script->lines.items[span.line - 1];
}

const Directive *directives_find(Directives directives, const char *option) {
    for (size_t i = directives.count; i-- > 0;)
        if (text_equal(directives.items[i].option, option))
            return &directives.items[i];
    return NULL;
}

Components script_components(const Script *script) {
    Components components = {0};
    LIST_ADD(&components, (Directives){0});
    LIST_EACH (directive, script->directives) {
        while (components.count <= (size_t)directive->component)
            LIST_ADD(&components, (Directives){0});
        LIST_ADD(&components.items[directive->component], *directive);
    }
    return components;
}

const Directive *script_directive(const Script *script, const char *option) {
    for (size_t i = script->directives.count; i-- > 0;) {
        const Directive *directive = &script->directives.items[i];
        if (!directive->component && text_equal(directive->option, option))
            return directive;
    }
    return NULL;
}

const char *script_value(const Script *script, const char *option) {
    const Directive *directive = script_directive(script, option);
    return directive ? directive->value : NULL;
}

long script_seconds(const Script *script) {
    const char *value = script_value(script, "time");
    long seconds;
    if (!value || !units_seconds(value, &seconds))
        return 0;
    return seconds ? seconds : LONG_MAX;
}
