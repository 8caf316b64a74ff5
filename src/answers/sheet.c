#include "answers/sheet.h"

#include "answers/plain.h"

enum { MOST_ENTRIES = 500 };

static bool is_blank(const Entry *entry) {
    return !*answer_plain(entry->value);
}

static void add_finding(Sheet *sheet, int line, const char *id, const char *message,
                        const char *fix) {
    LIST_ADD(&sheet->findings, (Finding){sheet->path, line, SEVERITY_ERROR, id, message, fix});
}

const char *sheet_question_meant(const char *typed, Strings names) {
    const char *joined = text_join(text_split(text_single_spaced(typed), " _-"), "_");
    LIST_EACH (name, names)
        if (text_equal(text_lower(text_replace(*name, "-", "_")), joined))
            return *name;
    return NULL;
}

static void add_entry(Sheet *sheet, Entry entry, Strings names) {
    const char *name = sheet_question_meant(entry.key, names);
    if (name)
        LIST_ADD(&sheet->asked, name);
    if (is_blank(&entry))
        return;
    if (!name) {
        const char *nearest = text_nearest(entry.key, names);
        strings_add_all(&sheet->misspelt, WORDS(nearest));
        add_finding(sheet, entry.line, "unknown-question",
                    text_format("there is no question '%.60s'", entry.key),
                    nearest ? text_format("did you mean '%s'?", nearest)
                            : "put a # in front of a note of your own");
        return;
    }
    const Entry *earlier = section_entry(&sheet->answers, name);
    if (!earlier)
        LIST_ADD(&sheet->answers.entries, (Entry){name, entry.value, entry.line});
    else if (!text_equal(answer_plain(earlier->value), answer_plain(entry.value))) {
        LIST_ADD(&sheet->answered_twice, name);
        add_finding(sheet, entry.line, "answered-twice",
                    text_format("%s has another answer on line %d", name, earlier->line),
                    "keep one of the two");
    }
}

Problem sheet_read(const char *path, Strings questions, Sheet *sheet) {
    *sheet = (Sheet){.path = path};
    Document document;
    TRY(keyvalue_read(path, &document));
    if (document.sections.count)
        return text_format("%s:%d: answers have no [sections]; put a # in front of this line", path,
                           document.sections.items[0].line);
    LIST_EACH (entry, document.top.entries) {
        if (entry - document.top.entries.items == MOST_ENTRIES)
            return text_format("%s:%d: this is far more lines than there are questions", path,
                               entry->line);
        add_entry(sheet, *entry, questions);
    }
    return NULL;
}

const Entry *sheet_answer(const Sheet *sheet, const char *question) {
    return section_entry(&sheet->answers, question);
}
