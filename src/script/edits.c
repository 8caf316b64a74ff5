#include "script/edits.h"

#include <stdlib.h>
#include <string.h>

void edit_replace(Edits *edits, size_t start, size_t end, const char *text) {
    LIST_ADD(edits, (Edit){start, end, text, edits->count});
}

static size_t before_blanks(const Script *script, size_t at) {
    while (at && (script->text[at - 1] == ' ' || script->text[at - 1] == '\t'))
        at--;
    return at;
}

void edit_delete_word(Edits *edits, const Script *script, Span span) {
    edit_replace(edits, before_blanks(script, span.start), span.end, "");
}

size_t script_next_line(const Script *script, size_t at) {
    size_t line = script_span(script, at, at).line;
    return line < script->lines.count ? script->lines.items[line].start : script->size;
}

void edit_delete_lines(Edits *edits, const Script *script, Span span) {
    edit_replace(edits, script_line(script, span).start, script_next_line(script, span.end), "");
}

void edit_add_line(Edits *edits, const Script *script, size_t at, const char *line) {
    const char *line_end = script->text[script->lines.items[0].end] == '\r' ? "\r\n" : "\n";
    bool unended = at == script->size && at > script->lines.items[script->lines.count - 1].start;
    edit_replace(edits, at, at,
                 text_format("%s%s", unended ? line_end : line, unended ? line : line_end));
}

bool script_stands_alone(const Script *script, Span span) {
    const char *after = script->text + span.end;
    return before_blanks(script, span.start) <= script_line(script, span).start &&
           strchr("#\n", after[strspn(after, " \t\r")]);
}

/* By place; there, additions before replacements, and then in the order of asking. */
static int compare_edits(const void *left, const void *right) {
    const Edit *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if ((a->end == a->start) != (b->end == b->start))
        return a->end == a->start ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

void edits_apply(Edits edits, Script *script) {
    if (!edits.count)
        return;
    qsort(edits.items, edits.count, sizeof *edits.items, compare_edits);
    TextBuffer buffer;
    text_open(&buffer);
    size_t done = 0;
    LIST_EACH (edit, edits) {
        if (edit->start < done)
            continue;
        fwrite(script->text + done, 1, edit->start - done, buffer.stream);
        fputs(edit->text, buffer.stream);
        done = edit->end;
    }
    fwrite(script->text + done, 1, script->size - done, buffer.stream);
    const char *text = text_close(&buffer);
    script_parse(script->path, text, buffer.size, script);
}
