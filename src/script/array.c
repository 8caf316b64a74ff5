#include "script/array.h"

#include <string.h>

#include "base/pattern.h"

enum { MOST_TASKS = 1000 };

const char *option_in_effect(Strings options, const Script *script, const char *option) {
    const char *value = script_value(script, option), *start = text_format("--%s=", option);
    LIST_EACH (word, options)
        if (text_starts(*word, start))
            value = *word + strlen(start);
    return value;
}

Problem array_tasks(const char *array, Tasks *tasks) {
    Strings ranges = text_split(text_slice(array, strcspn(array, "%")), ","), parts;
    LIST_EACH (range, ranges) {
        long first, last, step = 1;
        if (!pattern_find("^([0-9]{1,9})(-([0-9]{1,9})(:([1-9][0-9]{0,8}))?)?$", *range, &parts) ||
            !text_to_long(parts.items[1], &first) ||
            !text_to_long(parts.items[*parts.items[3] ? 3 : 1], &last) ||
            (*parts.items[5] && !text_to_long(parts.items[5], &step)))
            return text_format("cannot read --array=%s: write it as 1-4, or 1,3,8", array);
        for (long task = first; task <= last && tasks->count <= MOST_TASKS; task += step)
            LIST_ADD(tasks, task);
    }
    if (!tasks->count || tasks->count > MOST_TASKS)
        return text_format("--array=%s must have from 1 to %d tasks here", array, MOST_TASKS);
    return NULL;
}
