#include "course/progress_file.h"

#include <stddef.h>

#include "base/files.h"
#include "course/settings.h"

enum { MOST_CAUSES = 12, LONGEST_CAUSE = 80 };

static const char *const standing_words[] = {
    [STANDING_NEW] = "new",         [STANDING_STARTED] = "started",
    [STANDING_FAILING] = "failing", [STANDING_ON_MODEL] = "passed-on-model",
    [STANDING_PASSED] = "passed",
};

static const struct {
    const char *key;
    size_t offset;
} numbers[] = {
    {"checks", offsetof(Record, checks)},   {"runs", offsetof(Record, runs)},
    {"hints", offsetof(Record, hints)},     {"solutions", offsetof(Record, solutions)},
    {"updated", offsetof(Record, updated)}, {"failing_since", offsetof(Record, failing_since)},
};

static long *number_in(Record *record, size_t index) {
    return (long *)((char *)record + numbers[index].offset);
}

const char *standing_word(Standing standing) {
    return standing_words[standing];
}

static bool parse_record(const Section *section, Record *record) {
    *record = (Record){.exercise = section->name, .causes = section_values(section, "cause")};
    record->is_ready = text_equal(section_value(section, "ready"), "yes");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const char *value = section_value(section, numbers[i].key);
        long *number = number_in(record, i);
        if (!value || !text_to_long(value, number) || *number < 0 || *number > 1L << 40)
            return false;
    }
    for (; record->standing < COUNT_OF(standing_words); record->standing++)
        if (text_equal(section_value(section, "standing"), standing_words[record->standing]))
            return record->causes.count <= MOST_CAUSES;
    return false;
}

Problem progress_parse(const Document *document, Progress *progress) {
    *progress = (Progress){0};
    TRY(stored_format_check(document));
    const Section *last = NULL;
    LIST_EACH (section, document->sections) {
        last = section;
        Record record;
        if (text_equal(section->kind, "end"))
            continue;
        if (!text_equal(section->kind, "exercise") || !parse_record(section, &record))
            return text_format("%s:%d: this record is damaged", document->path, section->line);
        LIST_ADD(&progress->records, record);
    }
    return last && text_equal(last->kind, "end")
               ? NULL
               : text_format("%s is cut short: it has no [end]", document->path);
}

const char *progress_text(const Progress *progress) {
    TextBuffer buffer;
    text_open(&buffer);
    fprintf(buffer.stream, "format = %d\n", STORED_FORMAT);
    LIST_EACH (record, progress->records) {
        fprintf(buffer.stream, "\n[exercise %s]\n", record->exercise);
        keyvalue_print(buffer.stream, "standing", standing_word(record->standing));
        if (record->is_ready)
            keyvalue_print(buffer.stream, "ready", "yes");
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            fprintf(buffer.stream, "%s = %ld\n", numbers[i].key, *number_in(record, i));
        for (size_t i = 0; i < record->causes.count && i < MOST_CAUSES; i++)
            keyvalue_print(buffer.stream, "cause",
                           text_format("%.*s", LONGEST_CAUSE, record->causes.items[i]));
    }
    fputs("\n[end]\n", buffer.stream);
    return text_close(&buffer);
}

Problem progress_read(const Workspace *workspace, Progress *progress) {
    *progress = (Progress){0};
    const char *path = workspace_file(workspace, "progress");
    if (!workspace->is_copy || !file_exists(path))
        return NULL;
    Document document;
    Problem problem = keyvalue_read(path, &document);
    if (!problem)
        problem = progress_parse(&document, progress);
    return problem ? text_format("%s. It is left as it is: move it away to start afresh", problem)
                   : NULL;
}

Record *progress_find(const Progress *progress, const char *exercise) {
    LIST_EACH (record, progress->records)
        if (text_equal(record->exercise, exercise))
            return record;
    return NULL;
}

Record progress_of(const Progress *progress, const char *exercise) {
    const Record *record = progress_find(progress, exercise);
    return record ? *record : (Record){.exercise = exercise};
}
