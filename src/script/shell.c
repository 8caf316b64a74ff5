/* The shell's words, then its grammar. They share a file because a word can hold commands. */
#include "script/shell.h"

#include <ctype.h>
#include <string.h>

#include "script/commands.h"
#include "script/shell_reader.h"

enum { DEEPEST_NESTING = 40 };

typedef struct {
    LIST(char) letters;
    bool expands;
} Spelling;

static void read_part(ShellReader *reader, Spelling *spelling);
static bool read_commands(ShellReader *reader, bool bracketed);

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

/* Moves from an opening bracket to just past its partner. */
static void skip_brackets(ShellReader *reader) {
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
    if (go_deeper(reader) && !read_commands(reader, bracketed) && bracketed)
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
        skip_brackets(reader);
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
        if (quote == '"' && shell_take_continuation(reader))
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
    if (shell_take_continuation(reader))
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
        skip_brackets(reader);
        copy_from(reader, start, spelling);
    } else if (gap && start + gap <= reader->end) {
        reader->at += gap;
        copy_from(reader, start, spelling);
    } else {
        reader->at += c == '\\';
        take_letter(reader, spelling);
    }
}

static Word take_word(ShellReader *reader) {
    Spelling spelling = {0};
    size_t start = reader->at, end = start;
    while (shell_at_word(reader))
        if (!shell_take_continuation(reader)) {
            read_part(reader, &spelling);
            end = reader->at;
        }
    return (Word){spelling.letters.count ? spelling.letters.items : "",
                  script_span(reader->script, start, end), spelling.expands};
}

/* What the words that come next are. */
typedef enum {
    IN_COMMAND,
    IN_LOOP_HEADING,  /* for NAME in WORDS */
    IN_CASE_HEADING,  /* case WORD in */
    IN_PATTERN,       /* up to a case's ) */
    IN_FUNCTION_NAME, /* function NAME */
    IN_TEST,          /* [[ ... ]], where operators are not the shell's */
} Place;

/* A construct that is open, and what to go back to when it closes. */
typedef struct {
    bool bracket, optional, condition, in_function;
} Opening;

typedef struct {
    ShellReader *reader;
    ShellCommand command;
    const char *before;
    Place place;
    bool function_follows;
    bool after_test; /* the last command was a test, or in a chain of && after one */
    LIST(Opening) open;
} Grammar;

typedef enum { KEEPS, STARTS, ENDS } Change;

static const struct {
    const char *word;
    Change construct, condition;
    Place place;
} reserved[] = {
    {"if", STARTS, STARTS, IN_COMMAND},
    {"elif", KEEPS, STARTS, IN_COMMAND},
    {"then", KEEPS, ENDS, IN_COMMAND},
    {"else", KEEPS, ENDS, IN_COMMAND},
    {"fi", ENDS, KEEPS, IN_COMMAND},
    {"while", STARTS, STARTS, IN_COMMAND},
    {"until", STARTS, STARTS, IN_COMMAND},
    {"for", STARTS, KEEPS, IN_LOOP_HEADING},
    {"select", STARTS, KEEPS, IN_LOOP_HEADING},
    {"do", KEEPS, ENDS, IN_COMMAND},
    {"done", ENDS, KEEPS, IN_COMMAND},
    {"case", STARTS, KEEPS, IN_CASE_HEADING},
    {"esac", ENDS, KEEPS, IN_COMMAND},
    {"{", STARTS, KEEPS, IN_COMMAND},
    {"}", ENDS, KEEPS, IN_COMMAND},
    {"!", KEEPS, KEEPS, IN_COMMAND},
    {"function", KEEPS, KEEPS, IN_FUNCTION_NAME},
};

static const char TESTS[] = "[ [[ test command type which hash grep";

static bool is_conditional(const Grammar *grammar) {
    return text_equal(grammar->before, "||") ||
           (text_equal(grammar->before, "&&") && grammar->after_test);
}

static void open_construct(Grammar *grammar, const char *opener) {
    ShellCommand *context = &grammar->reader->context;
    LIST_ADD(&grammar->open, (Opening){*opener == '(', context->optional, context->condition,
                                       context->in_function});
    context->depth++;
    context->optional |=
        !among(opener, "for {") || grammar->function_follows || is_conditional(grammar);
    context->in_function |= grammar->function_follows;
    grammar->function_follows = false;
}

static void close_construct(Grammar *grammar) {
    if (!grammar->open.count)
        return;
    ShellCommand *context = &grammar->reader->context;
    Opening opening = grammar->open.items[--grammar->open.count];
    context->depth--;
    context->optional = opening.optional;
    context->condition = opening.condition;
    context->in_function = opening.in_function;
}

/* Makes the bytes from `start` to `end` part of the command that is being read. */
static void extend(Grammar *grammar, size_t start, size_t end) {
    ShellCommand *command = &grammar->command;
    if (!command->span.line) {
        *command = grammar->reader->context;
        command->span = script_span(grammar->reader->script, start, end);
    }
    command->span.end = end;
}

static void finish(Grammar *grammar, const char *symbol) {
    if (grammar->command.span.line) {
        grammar->command.before = grammar->before;
        grammar->command.after = symbol;
        grammar->command.optional |= is_conditional(grammar);
        grammar->after_test = (grammar->after_test && text_equal(grammar->before, "&&")) ||
                              among(command_name(&grammar->command), TESTS);
        LIST_ADD(&grammar->reader->script->commands, grammar->command);
    }
    /* A line's end does not undo an && that came just before it. */
    if (grammar->command.span.line || *symbol)
        grammar->before = symbol;
    grammar->command = (ShellCommand){0};
    if (grammar->place == IN_LOOP_HEADING)
        grammar->place = IN_COMMAND;
}

static bool take_reserved(Grammar *grammar, const char *word) {
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (!text_equal(reserved[i].word, word))
            continue;
        if (reserved[i].construct == STARTS)
            open_construct(grammar, word);
        if (reserved[i].construct == ENDS)
            close_construct(grammar);
        if (reserved[i].condition != KEEPS)
            grammar->reader->context.condition = reserved[i].condition == STARTS;
        grammar->place = reserved[i].place;
        return true;
    }
    return false;
}

static bool is_assignment(const char *typed) {
    size_t length = 0;
    while (isalnum((unsigned char)typed[length]) || typed[length] == '_')
        length++;
    return length && !isdigit((unsigned char)*typed) &&
           (typed[length] == '=' || typed[length] == '[' || text_starts(typed + length, "+="));
}

static void add_to_command(Grammar *grammar, Word word, const char *bare) {
    ShellCommand *command = &grammar->command;
    if (!command->span.line && take_reserved(grammar, bare))
        return;
    extend(grammar, word.span.start, word.span.end);
    if (!command->words.count && is_assignment(grammar->reader->script->text + word.span.start)) {
        LIST_ADD(&command->assignments, word);
        return;
    }
    if (text_equal(bare, "[[") && !command->words.count)
        grammar->place = IN_TEST;
    else if (text_equal(bare, "]]"))
        grammar->place = IN_COMMAND;
    LIST_ADD(&command->words, word);
}

static void read_word(Grammar *grammar) {
    Word word = take_word(grammar->reader);
    /* A word with any quoting is never a reserved one. */
    const char *bare = strlen(word.text) == word.span.end - word.span.start ? word.text : "";
    if (grammar->place == IN_COMMAND || grammar->place == IN_TEST) {
        add_to_command(grammar, word, bare);
    } else if (grammar->place == IN_CASE_HEADING && text_equal(bare, "in")) {
        grammar->place = IN_PATTERN;
    } else if (grammar->place == IN_FUNCTION_NAME) {
        grammar->function_follows = true;
        grammar->place = IN_COMMAND;
    } else if (text_equal(bare, grammar->place == IN_PATTERN ? "esac" : "do")) {
        take_reserved(grammar, bare);
    }
}

static bool read_redirection(Grammar *grammar) {
    ShellReader *reader = grammar->reader;
    size_t start = reader->at;
    while (isdigit((unsigned char)shell_peek(reader, 0)))
        reader->at++;
    const char *const *symbol =
        WORDS("<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>", ">&", ">|", ">");
    bool word_instead = shell_at_word(reader);
    while (*symbol && (word_instead || !shell_take(reader, *symbol)))
        symbol++;
    if (!*symbol) {
        reader->at = start;
        return false;
    }
    size_t end = reader->at;
    shell_skip_blanks(reader);
    Word target = take_word(reader);
    extend(grammar, start, *target.text ? target.span.end : end);
    if (text_equal(*symbol, "<<") || text_equal(*symbol, "<<-"))
        LIST_ADD(&reader->awaited, (HereDocument){target.text, text_ends(*symbol, "-")});
    else if (**symbol != '<' &&
             !(text_equal(*symbol, ">&") && !target.text[strspn(target.text, "0123456789-")]))
        LIST_ADD(&grammar->command.outputs, target);
    return true;
}

static void skip_here_documents(ShellReader *reader) {
    LIST_EACH (document, reader->awaited)
        for (bool found = false; !found && reader->at < reader->end;) {
            while (document->indented && shell_take(reader, "\t"))
                continue;
            Span line = script_line(reader->script, script_span(reader->script, reader->at, 0));
            found = shell_take(reader, document->delimiter) && reader->at == line.end;
            while (reader->at < reader->end && reader->script->text[reader->at++] != '\n')
                continue;
        }
    reader->awaited.count = 0;
}

/* The shell reads no further than an exit that nothing guards, and people keep notes below one. */
static bool has_exited(const Script *script) {
    if (!script->commands.count)
        return false;
    const ShellCommand *last = &script->commands.items[script->commands.count - 1];
    return text_equal(command_name(last), "exit") && !last->depth && !*last->before &&
           !*last->after;
}

static void read_line_end(Grammar *grammar) {
    ShellReader *reader = grammar->reader;
    if (grammar->place != IN_TEST)
        finish(grammar, "");
    skip_here_documents(reader);
    if (has_exited(reader->script))
        reader->at = reader->end;
    bool goes_on = strchr(grammar->before, '|') || text_equal(grammar->before, "&&") ||
                   grammar->function_follows || grammar->place == IN_TEST;
    if (!reader->context.depth && !goes_on)
        reader->context.statement = reader->at;
}

static void read_opening_bracket(Grammar *grammar) {
    ShellReader *reader = grammar->reader;
    if (shell_peek(reader, 1) == '(') { /* arithmetic */
        size_t start = reader->at;
        skip_brackets(reader);
        extend(grammar, start, reader->at);
        return;
    }
    reader->at++;
    shell_skip_blanks(reader);
    grammar->command = (ShellCommand){0}; /* a function's name, or `time` */
    if (shell_take(reader, ")"))
        grammar->function_follows = true;
    else
        open_construct(grammar, "(");
}

static void read_operator(Grammar *grammar) {
    ShellReader *reader = grammar->reader;
    if (shell_take(reader, ";;&") || shell_take(reader, ";;") || shell_take(reader, ";&")) {
        finish(grammar, ";");
        grammar->place = IN_PATTERN;
        return;
    }
    const char *const *symbol = WORDS("&&", "||", "|&", "|", "&", ";");
    while (*symbol && !shell_take(reader, *symbol))
        symbol++;
    if (*symbol)
        finish(grammar, text_equal(*symbol, "|&") ? "|" : *symbol);
    else
        reader->at++;
}

/* Returns whether it closes a construct that these commands opened. */
static bool read_closing_bracket(Grammar *grammar) {
    finish(grammar, "");
    bool ours = grammar->open.count && grammar->open.items[grammar->open.count - 1].bracket;
    if (ours)
        close_construct(grammar);
    return ours;
}

/* Reads commands to the reader's end or, if `bracketed`, to a ) that closes none of their own.
 * Returns whether it found that. */
static bool read_commands(ShellReader *reader, bool bracketed) {
    Grammar grammar = {.reader = reader, .before = ""};
    while (shell_skip_blanks(reader), reader->at < reader->end) {
        bool operators_count = grammar.place != IN_TEST && grammar.place != IN_PATTERN;
        if (shell_take(reader, "\n")) {
            read_line_end(&grammar);
        } else if (operators_count && read_redirection(&grammar)) {
            continue;
        } else if (shell_at_word(reader)) {
            read_word(&grammar);
        } else if (!operators_count) {
            if (reader->script->text[reader->at++] == ')' && grammar.place == IN_PATTERN)
                grammar.place = IN_COMMAND;
        } else if (shell_peek(reader, 0) == '(') {
            read_opening_bracket(&grammar);
        } else if (!shell_take(reader, ")")) {
            read_operator(&grammar);
        } else if (!read_closing_bracket(&grammar) && bracketed) {
            return true;
        }
    }
    finish(&grammar, "");
    return false;
}

void shell_read(Script *script) {
    size_t start = script->lines.items[0].start;
    ShellReader reader = {.script = script, .at = start, .end = script->size};
    reader.context.statement = start;
    read_commands(&reader, false);
}

ShellCommands shell_read_inside(const Script *script, Span string) {
    Script inside = {.text = script->text, .size = script->size, .lines = script->lines};
    read_commands(&(ShellReader){.script = &inside, .at = string.start, .end = string.end}, false);
    return inside.commands;
}
