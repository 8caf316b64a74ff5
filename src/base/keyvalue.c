#include "base/keyvalue.h"

#include <string.h>

#include "base/files.h"

static Problem parse_heading(const char *line, int number, Document *document) {
    if (!text_ends(line, "]"))
        return "this [section] has no closing ]";
    const char *inside = text_trim(text_slice(line + 1, strlen(line) - 2));
    size_t length = strcspn(inside, " \t");
    if (!length)
        return "this [section] has no name";
    LIST_ADD(&document->sections, (Section){.kind = text_lower(text_slice(inside, length)),
                                            .name = text_trim(inside + length),
                                            .line = number});
    return NULL;
}

static Problem parse_line(const char *line, int number, Document *document) {
    if (!*line || *line == '#')
        return NULL;
    if (*line == '[')
        return parse_heading(line, number, document);
    const char *equals = strchr(line, '=');
    if (!equals || equals == line)
        return text_format("expected 'name = value' but found '%.60s'; a comment starts with #",
                           line);
    size_t count = document->sections.count;
    Section *section = count ? &document->sections.items[count - 1] : &document->top;
    LIST_ADD(&section->entries, (Entry){text_lower(text_trim(text_slice(line, equals - line))),
                                        text_trim(equals + 1), number});
    return NULL;
}

Problem keyvalue_parse(const char *path, const char *text, size_t size, Document *document) {
    *document = (Document){.path = path, .top = {.kind = "", .name = "", .line = 1}};
    if (memchr(text, '\0', size))
        return text_format("%s:1: this is not plain text (UTF-16, perhaps); save it as UTF-8",
                           path);
    const char *next = text_slice(text, size);
    for (int number = 1; *next; number++) {
        size_t length = strcspn(next, "\r\n");
        Problem problem = parse_line(text_trim(text_slice(next, length)), number, document);
        if (problem)
            return text_format("%s:%d: %s", path, number, problem);
        next += length;
        next += *next == '\r';
        next += *next == '\n';
    }
    return NULL;
}

Problem keyvalue_read(const char *path, Document *document) {
    Contents contents;
    TRY(file_read(path, MIB, &contents));
    return keyvalue_parse(path, contents.text, contents.size, document);
}

const Entry *section_entry(const Section *section, const char *key) {
    for (size_t i = section->entries.count; i-- > 0;)
        if (text_equal(section->entries.items[i].key, key))
            return &section->entries.items[i];
    return NULL;
}

const char *section_value(const Section *section, const char *key) {
    const Entry *entry = section_entry(section, key);
    return entry ? entry->value : NULL;
}

Strings section_values(const Section *section, const char *key) {
    Strings values = {0};
    LIST_EACH (entry, section->entries)
        if (text_equal(entry->key, key))
            LIST_ADD(&values, entry->value);
    return values;
}

Problem section_check_keys(const Document *document, const Section *section,
                           const char *const *known) {
    Strings keys = {0};
    strings_add_all(&keys, known);
    LIST_EACH (entry, section->entries) {
        if (strings_contain(keys, entry->key))
            continue;
        const char *nearest = text_nearest(entry->key, keys);
        return text_format("%s:%d: unknown name '%.60s'; %s", document->path, entry->line,
                           entry->key,
                           nearest ? text_format("did you mean '%s'?", nearest)
                                   : text_format("the names are %s", text_join(keys, ", ")));
    }
    return NULL;
}

void keyvalue_print(FILE *stream, const char *key, const char *value) {
    fprintf(stream, "%s = %s\n", key, text_join(text_split(value, "\r\n"), " "));
}
