#include "course/settings.h"

#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/pattern.h"

Problem stored_format_check(const Document *document) {
    const Entry *stated = section_entry(&document->top, "format");
    long format;
    if (!stated || !text_to_long(stated->value, &format) || format < 1)
        return text_format("%s:%d: it does not say which format it has, as in 'format = %d'",
                           document->path, stated ? stated->line : 1, STORED_FORMAT);
    if (format > STORED_FORMAT)
        return text_format("%s:%d: it has format %ld, from a newer warpshop; this one reads "
                           "format %d",
                           document->path, stated->line, format, STORED_FORMAT);
    return NULL;
}

Problem settings_read(const Workspace *workspace, Settings *settings) {
    *settings = (Settings){0};
    const char *path = workspace_file(workspace, "settings");
    if (!file_exists(path))
        return NULL;
    Document document;
    TRY(keyvalue_read(path, &document));
    TRY(stored_format_check(&document));
    *settings =
        (Settings){section_value(&document.top, "id"), section_value(&document.top, "site_origin"),
                   section_value(&document.top, "class"), section_value(&document.top, "home")};
    if (!settings->id || !pattern_find("^[0-9a-f]{16}$", settings->id, NULL))
        return text_format("%s has no valid id; remove the file and run init again", path);
    return NULL;
}

Problem settings_write(const Workspace *workspace, Settings *settings) {
    unsigned long long random;
    if (getentropy(&random, sizeof random) != 0)
        return text_format("cannot get a random number: %m");
    settings->id = settings->id ? settings->id : text_format("%016llx", random);
    TextBuffer buffer;
    text_open(&buffer);
    fprintf(buffer.stream, "format = %d\nid = %s\n", STORED_FORMAT, settings->id);
    if (settings->site_origin)
        keyvalue_print(buffer.stream, "site_origin", settings->site_origin);
    if (settings->class_folder)
        keyvalue_print(buffer.stream, "class", settings->class_folder);
    if (settings->home)
        keyvalue_print(buffer.stream, "home", settings->home);
    const char *text = text_close(&buffer);
    return file_write(workspace_file(workspace, "settings"), text, strlen(text), 0666);
}
