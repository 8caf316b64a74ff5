#include "mark/sources.h"

#include <string.h>

#include "base/pattern.h"

enum { LARGEST_SOURCE = 64 * MIB };

static const char line_start[] = "source: ";

const char *sources_line_for(const char *name, Contents contents) {
    return text_format("%s%u %zu %s", line_start, contents_checksum(contents), contents.size, name);
}

Problem sources_line(const char *folder, const char *name, const char **line) {
    Contents source;
    TRY(file_read(*name == '/' ? name : path_join(folder, name), LARGEST_SOURCE, &source));
    *line = sources_line_for(name, source);
    return NULL;
}

static const char *file_of(const char *line) {
    return pattern_group("^source: [0-9]+ [0-9]+ (.+)$", line);
}

/* Reads one run of these lines, and leaves *cursor after it. */
static Strings read_group(const char **cursor) {
    Strings lines = {0};
    while (text_starts(*cursor, line_start)) {
        const char *end = strchrnul(*cursor, '\n'), *line = text_slice(*cursor, end - *cursor);
        if (file_of(line))
            LIST_ADD(&lines, line);
        *cursor = end + (*end == '\n');
    }
    return lines;
}

static const char *group_change(Strings lines, const char *folder) {
    LIST_EACH (line, lines) {
        const char *name = file_of(*line), *now;
        if (sources_line(folder, name, &now))
            return text_format("ran %s, which is no longer there", name);
        if (!text_equal(now, *line))
            return text_format("ran an earlier %s: the file has changed since", name);
    }
    return NULL;
}

const char *sources_change(const char *text, Strings names, const char *folder) {
    Strings seen = {0};
    for (const char *cursor = text; names.count && *cursor;) {
        size_t seen_before = seen.count;
        Strings group = read_group(&cursor);
        LIST_EACH (line, group)
            if (strings_contain(names, file_of(*line)))
                LIST_ADD(&seen, file_of(*line));
        const char *change = seen.count > seen_before ? group_change(group, folder) : NULL;
        if (change)
            return change;
        cursor = strchrnul(cursor, '\n');
        cursor += *cursor == '\n';
    }
    LIST_EACH (name, names)
        if (!strings_contain(seen, *name))
            return text_format("has no 'source:' line to say which %s it ran", *name);
    return NULL;
}
