#include "script/shell_reader.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_GAP = 60 };

bool one_of(char c, const char *set) {
    return c && strchr(set, c);
}

char shell_peek(const ShellReader *reader, size_t ahead) {
    return reader->at + ahead < reader->end ? reader->script->text[reader->at + ahead] : '\0';
}

bool shell_take(ShellReader *reader, const char *text) {
    size_t length = 0;
    while (text[length] && shell_peek(reader, length) == text[length])
        length++;
    reader->at += text[length] ? 0 : length;
    return !text[length];
}

bool shell_take_continuation(ShellReader *reader) {
    return shell_take(reader, "\\\n") || shell_take(reader, "\\\r\n");
}

void shell_skip_blanks(ShellReader *reader) {
    while (shell_take(reader, " ") || shell_take(reader, "\t") || shell_take(reader, "\r") ||
           shell_take_continuation(reader))
        continue;
    if (shell_peek(reader, 0) != '#')
        return;
    size_t start = reader->at;
    while (reader->at < reader->end && shell_peek(reader, 0) != '\n')
        reader->at++;
    LIST_ADD(&reader->script->comments, script_span(reader->script, start, reader->at));
}

/* As in `pw.x <scf.in> scf.out`: a file's name in the brackets, and another word after them. */
static bool names_two_files(const char *text, size_t close) {
    char next = text[close + 1 + strspn(text + close + 1, " \t")];
    return memchr(text, '.', close) && strcspn(text, " @") > close && !text_starts(text, "<your") &&
           (isalnum((unsigned char)next) || one_of(next, "$\"./"));
}

size_t shell_gap_length(const char *text) {
    if (text[0] != '<' || !isalpha((unsigned char)text[1]))
        return 0;
    size_t at = 1;
    while (at < LONGEST_GAP && (isalnum((unsigned char)text[at]) || one_of(text[at], " _-.@/")))
        at++;
    /* `sort <in >out` and `sort <in>out` are redirections. */
    bool gap = text[at] == '>' && text[at - 1] != ' ' && !isalnum((unsigned char)text[at + 1]) &&
               !one_of(text[at + 1], ">&$\"") && !names_two_files(text, at);
    return gap && !(text[at - 2] == ' ' && isdigit((unsigned char)text[at - 1])) ? at + 1 : 0;
}

bool shell_at_word(const ShellReader *reader) {
    char c = shell_peek(reader, 0);
    if (one_of(c, "<>"))
        return shell_peek(reader, 1) == '(' || shell_gap_length(reader->script->text + reader->at);
    return reader->at < reader->end && !one_of(c, " \t\r\n;&|()");
}
