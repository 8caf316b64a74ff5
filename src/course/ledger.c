#include "course/ledger.h"

#include <string.h>

#include "base/pattern.h"
#include "course/settings.h"

static const char file_name[] = "starters", first_release[] = "exercises/starters-0.1.0.txt";

static const char *sum_of(Contents contents) {
    return text_format("%u", contents_checksum(contents));
}

static Problem parse(const char *path, Ledger *ledger) {
    Document document;
    TRY(keyvalue_read(path, &document));
    TRY(stored_format_check(&document));
    LIST_EACH (entry, document.top.entries) {
        Strings parts;
        if (!text_equal(entry->key, "file"))
            continue;
        if (!pattern_find("^([0-9][0-9,]*) (.+)$", entry->value, &parts))
            return text_format("%s:%d: this line is damaged", path, entry->line);
        LIST_ADD(ledger, (Given){parts.items[2], text_split(parts.items[1], ",")});
    }
    return NULL;
}

Problem ledger_read(const Workspace *workspace, Ledger *ledger) {
    *ledger = (Ledger){0};
    const char *path = workspace_file(workspace, file_name);
    path = file_exists(path) ? path : path_join(kit_root(), first_release);
    Problem problem = file_exists(path) ? parse(path, ledger) : NULL;
    return problem ? text_format("%s. It is left as it is: move it away to go on", problem) : NULL;
}

Problem ledger_write(const Workspace *workspace, Ledger ledger) {
    TextBuffer buffer;
    text_open(&buffer);
    fprintf(buffer.stream, "format = %d\n", STORED_FORMAT);
    LIST_EACH (given, ledger)
        keyvalue_print(buffer.stream, "file",
                       text_format("%s %s", text_join(given->sums, ","), given->name));
    const char *text = text_close(&buffer);
    return file_write(workspace_file(workspace, file_name), text, strlen(text), 0666);
}

const Given *ledger_find(Ledger ledger, const char *name) {
    LIST_EACH (given, ledger)
        if (text_equal(given->name, name))
            return given;
    return NULL;
}

void ledger_note(Ledger *ledger, const char *name, Contents in_kit, Contents given) {
    Given entry = {.name = name};
    LIST_ADD(&entry.sums, sum_of(in_kit));
    if (!given_as(&entry, given))
        LIST_ADD(&entry.sums, sum_of(given));
    const Given *earlier = ledger_find(*ledger, name);
    if (earlier)
        ledger->items[earlier - ledger->items] = entry;
    else
        LIST_ADD(ledger, entry);
}

bool given_from(const Given *given, Contents in_kit) {
    return given && text_equal(given->sums.items[0], sum_of(in_kit));
}

bool given_as(const Given *given, Contents contents) {
    return given && strings_contain(given->sums, sum_of(contents));
}
