/* The shell's words: quotes, escapes and expansions. */
#include <ctype.h>
#include <string.h>

#include "script/shell.h"

enum { DEEPEST_NESTING = 40, LONGEST_GAP = 60 };

typedef struct {
    LIST(char) letters;
    bool expands;
} Spelling;

static void read_part(ShellReader *reader, Spelling *spelling);

static bool one_of(char c, const char *set) {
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

static bool take_continuation(ShellReader *reader) {
    return shell_take(reader, "\\\n") || shell_take(reader, "\\\r\n");
}

void shell_skip_blanks(ShellReader *reader) {
    while (shell_take(reader, " ") || shell_take(reader, "\t") || shell_take(reader, "\r") ||
           take_continuation(reader))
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

static void take_letter(ShellReader *reader, Spelling *spelling) {
    if (reader->at < reader->end)
        LIST_ADD(&spelling->letters, reader->script->text[reader->at++]);
}

/* The innermost is noted first, but the first to open is where to look. */
static void note_unclosed(ShellReader *reader, size_t start) {
    if (reader->end == reader->script->size)
        reader->script->unclosed = script_span(reader->script, start, start + 1);
}

static bool go_deeper(ShellReader *reader) {
    if (++reader->nesting > DEEPEST_NESTING)
        reader->at = reader->end;
    return reader->nesting <= DEEPEST_NESTING;
}

void shell_skip_brackets(ShellReader *reader) {
    size_t start = reader->at++;
    char open = reader->script->text[start], close = open == '(' ? ')' : '}';
    bool array = open == '(' && start && reader->script->text[start - 1] == '=';
    int depth = 1;
    for (go_deeper(reader); depth && reader->at < reader->end;) {
        char c = shell_peek(reader, 0);
        depth += (c == '(' && open == '(') - (c == close);
        if (array && one_of(c, " \t\n")) {
            reader->at++;
            shell_skip_blanks(reader);
        } else if (one_of(c, "\\'\"$`")) {
            read_part(reader, &(Spelling){0});
        } else {
            reader->at++;
        }
    }
    reader->nesting--;
    if (depth)
        note_unclosed(reader, start);
}

static void read_substitution(ShellReader *reader, bool bracketed) {
    size_t start = reader->at - 1;
    ShellCommand outer = reader->context;
    reader->context.substituted = true;
    reader->context.depth++;
    if (go_deeper(reader) && !shell_commands(reader, bracketed) && bracketed)
        note_unclosed(reader, start);
    reader->nesting--;
    reader->context = outer;
}

static void read_backticks(ShellReader *reader) {
    size_t start = reader->at++, end = reader->end, close = reader->at;
    const char *text = reader->script->text;
    while (close < end && text[close] != '`')
        close += text[close] == '\\' ? 2 : 1;
    if (close >= end) {
        note_unclosed(reader, start);
        reader->at = end;
        return;
    }
    reader->end = close;
    read_substitution(reader, false);
    reader->end = end;
    reader->at = close + 1;
}

static void copy_from(const ShellReader *reader, size_t start, Spelling *spelling) {
    for (size_t i = start; i < reader->at; i++)
        LIST_ADD(&spelling->letters, reader->script->text[i]);
}

/* Reads what a $ or a backtick starts, which stays in the word as it was typed. */
static void read_expansion(ShellReader *reader, Spelling *spelling) {
    size_t start = reader->at;
    char next = shell_peek(reader, 1);
    if (shell_peek(reader, 0) == '`') {
        read_backticks(reader);
    } else if (next == '{' || (next == '(' && shell_peek(reader, 2) == '(')) {
        reader->at++;
        shell_skip_brackets(reader);
    } else if (next == '(') {
        reader->at += 2;
        read_substitution(reader, true);
    } else if (isalnum((unsigned char)next) || one_of(next, "_@*#?$!-")) {
        reader->at += 2;
    } else {
        take_letter(reader, spelling);
        return;
    }
    spelling->expands = true;
    copy_from(reader, start, spelling);
}

/* `escapable` is what a backslash protects inside this kind of quote. */
static void read_quoted(ShellReader *reader, Spelling *spelling, const char *escapable) {
    size_t start = reader->at++;
    char quote = reader->script->text[start];
    while (reader->at < reader->end && shell_peek(reader, 0) != quote) {
        char c = shell_peek(reader, 0);
        if (quote == '"' && take_continuation(reader))
            continue;
        if (quote == '"' && one_of(c, "$`")) {
            read_expansion(reader, spelling);
            continue;
        }
        reader->at += c == '\\' && one_of(shell_peek(reader, 1), escapable);
        take_letter(reader, spelling);
    }
    if (reader->at == reader->end)
        note_unclosed(reader, start);
    else
        reader->at++;
}

static void read_part(ShellReader *reader, Spelling *spelling) {
    char c = shell_peek(reader, 0), next = shell_peek(reader, 1);
    size_t start = reader->at, gap = shell_gap_length(reader->script->text + start);
    if (take_continuation(reader))
        return;
    if (c == '$' && next == '\'') {
        reader->at++;
        read_quoted(reader, spelling, "'\\");
    } else if (one_of(c, "'\"")) {
        read_quoted(reader, spelling, c == '"' ? "\"\\$`" : "");
    } else if (one_of(c, "$`") || (one_of(c, "<>") && next == '(')) {
        read_expansion(reader, spelling);
    } else if (one_of(c, "=?*+@!") && next == '(') { /* an array, or an extended glob */
        reader->at++;
        shell_skip_brackets(reader);
        copy_from(reader, start, spelling);
    } else if (gap && start + gap <= reader->end) {
        reader->at += gap;
        copy_from(reader, start, spelling);
    } else {
        reader->at += c == '\\';
        take_letter(reader, spelling);
    }
}

Word shell_word(ShellReader *reader) {
    Spelling spelling = {0};
    size_t start = reader->at, end = start;
    while (shell_at_word(reader))
        if (!take_continuation(reader)) {
            read_part(reader, &spelling);
            end = reader->at;
        }
    return (Word){spelling.letters.count ? spelling.letters.items : "",
                  script_span(reader->script, start, end), spelling.expands};
}
