/* From a file to a Script. script.h declares it. */
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/files.h"
#include "base/unicode.h"
#include "script/options.h"
#include "script/script.h"
#include "script/shell.h"

/* Slurm's default for max_script_size. */
enum { LARGEST_SCRIPT = 4 * MIB };

/* There is always a last line, empty if the file ends as it should. */
static void find_lines(Script *script) {
    const char *text = script->text;
    for (size_t start = byte_order_mark_length(text); start <= script->size;) {
        const char *feed = memchr(text + start, '\n', script->size - start);
        size_t end = feed ? (size_t)(feed - text) : script->size;
        bool carriage = end > start && text[end - 1] == '\r';
        LIST_ADD(&script->lines, (Span){start, end - carriage, (long)script->lines.count + 1});
        start = end + 1;
    }
}

static size_t find_header_end(const Script *script) {
    LIST_EACH (line, script->lines) {
        size_t first = line->start + strspn(script->text + line->start, " \t\r\v\f");
        if (first < line->end && script->text[first] != '#')
            return line->start;
    }
    return script->size;
}

static const char *find_interpreter(const Script *script) {
    const char *line = script_text(script, script->lines.items[0]);
    if (!text_starts(line, "#!"))
        return NULL;
    Strings words = text_split(line + 2, " \t\r");
    LIST_EACH (word, words)
        if (**word != '-' && !strchr(*word, '=') && !text_equal(path_name(*word), "env"))
            return path_name(*word);
    return NULL;
}

void script_parse(const char *path, const char *text, size_t size, Script *script) {
    *script = (Script){.path = path, .size = size};
    script->text = memcpy(pool_alloc(size + 1), text, size);
    find_lines(script);
    script->header_end = find_header_end(script);
    script->interpreter = find_interpreter(script);
    directives_read(script, directive_lines(script));
    if (!script->interpreter || among(script->interpreter, "bash sh dash zsh ksh csh tcsh"))
        shell_read(script);
}

Problem script_read(const char *path, Script *script) {
    Contents contents;
    TRY(file_read(path, LARGEST_SCRIPT, &contents));
    script_parse(path, contents.text, contents.size, script);
    return NULL;
}

void script_add_environment(Script *script) {
    Directives *directives = &script->directives;
    int last = directives->count ? directives->items[directives->count - 1].component : 0;
    SbatchOptions options = options_all();
    LIST_EACH (option, options) {
        const char *name = text_format("SBATCH_%s", (*option)->variable ? (*option)->variable : "");
        const char *value = (*option)->variable ? getenv(name) : NULL;
        for (int component = 0; value && component <= last; component++)
            LIST_ADD(directives, (Directive){(*option)->name, value, {0}, component, name});
    }
}
