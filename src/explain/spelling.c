#include "explain/spelling.h"

#include <ctype.h>
#include <string.h>

/* A form is folded text with these marks, which no clean line can hold. */
enum { GAP = 1, NUMBER, WORD, NAME, TEXT, START, END };
static const char MARKS[] = {GAP, NUMBER, WORD, NAME, TEXT, START, END, 0};

enum { SHORTEST_KEY = 2, LONGEST_WORD = 255, MOST_FORMS = 1000 };

static const struct {
    const char *written;
    char mark;
} notation[] = {
    {" ... ", GAP}, {"<n>", NUMBER}, {"<word>", WORD}, {"<name>", NAME}, {"<text>", TEXT}};

static char fold(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return (char)(letter - 'A' + 'a');
    return letter == '"' || letter == '`' ? '\'' : letter;
}

static char *compile_form(const char *choice) {
    char *form = text_join(text_split(choice, " \t"), " ");
    for (size_t i = 0; i < COUNT_OF(notation); i++)
        if (strstr(form, notation[i].written))
            form = text_replace(form, notation[i].written, (char[]){notation[i].mark, 0});
    char *at = form;
    for (; *at; at++)
        *at = fold(*at);
    char *first = form + (*form == '@');
    if (*first == '^')
        *first = START;
    if (at > form && at[-1] == '$')
        at[-1] = END;
    return form;
}

/* The | or } that ends the choice starting at `at`, or the end of the text. */
static const char *choice_end(const char *at) {
    for (int depth = 0; *at && (depth || (*at != '|' && *at != '}')); at++)
        depth += (*at == '{') - (*at == '}');
    return at;
}

Problem spelling_compile(const char *spelling, Strings *forms) {
    const char *open = strchr(spelling, '{'), *close = open;
    if (!open) {
        LIST_ADD(forms, compile_form(spelling));
        Slice longest, second;
        spelling_keys(forms->items[forms->count - 1], &longest, &second);
        if (longest.length < SHORTEST_KEY)
            return text_format("'%s' needs %d fixed characters in a row", spelling, SHORTEST_KEY);
        return forms->count > MOST_FORMS ? "this has too many choices: split it up" : NULL;
    }
    while (*close && *close != '}')
        close = choice_end(close + 1);
    if (!*close)
        return "a { has no }";
    for (const char *at = open, *end; at < close; at = end) {
        end = choice_end(++at);
        TRY(spelling_compile(text_format("%.*s%.*s%s", (int)(open - spelling), spelling,
                                         (int)(end - at), at, close + 1),
                             forms));
    }
    return NULL;
}

void spelling_keys(const char *form, Slice *longest, Slice *second) {
    *longest = *second = (Slice){form, 0};
    for (const char *at = form; *at; at += strspn(at, MARKS)) {
        Slice text = {at, strcspn(at, MARKS)};
        if (text.length > longest->length) {
            *second = *longest;
            *longest = text;
        } else if (text.length > second->length) {
            *second = text;
        }
        at += text.length;
    }
    if (second->length <= SHORTEST_KEY)
        *second = *longest;
}

static bool is_letter(char letter) {
    return ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') || isdigit((unsigned char)letter) ||
           letter == '_';
}

static bool in_word(char letter) {
    static const bool ends_a_word[256] = {
        ['\0'] = 1, [' '] = 1, ['\''] = 1, ['"'] = 1, ['`'] = 1, [':'] = 1, [','] = 1,
        [';'] = 1,  ['='] = 1, ['('] = 1,  [')'] = 1, ['['] = 1, [']'] = 1,
    };
    return !ends_a_word[(unsigned char)letter];
}

static const char *match_here(const char *form, const char *at, const Line *line, Slice *name);

static const char *match_word(const char *form, const char *at, const Line *line, Slice *name) {
    size_t length = 0;
    while (length < LONGEST_WORD && in_word(at[length]))
        length++;
    for (; length; length--) {
        if ((unsigned char)form[1] > END && fold(at[length]) != form[1])
            continue;
        const char *end = match_here(form + 1, at + length, line, name);
        if (end && *form == NAME)
            *name = (Slice){at, length};
        if (end)
            return end;
    }
    return NULL;
}

/* A rule of dashes or stars is no text. */
static const char *match_text(const char *at, Slice *name) {
    const char *letter = at;
    while (*letter && !is_letter(*letter))
        letter++;
    if (!*letter)
        return NULL;
    *name = (Slice){at, strlen(at)};
    return at + name->length;
}

/* Matches the form as far as its next gap, and returns where that ends in the line. */
static const char *match_here(const char *form, const char *at, const Line *line, Slice *name) {
    for (; *form && *form != GAP; form++) {
        if (*form == WORD || *form == NAME)
            return match_word(form, at, line, name);
        if (*form == TEXT)
            return match_text(at, name);
        if (*form == END      ? *at
            : *form == NUMBER ? !isdigit((unsigned char)*at)
                              : fold(*at) != *form)
            return NULL;
        at += *form != END;
        while (*form == NUMBER && isdigit((unsigned char)*at))
            at++;
    }
    return (*at ? is_letter(*at) && is_letter(at[-1]) : line->cut_after) ? NULL : at;
}

/* Past a word that a tool puts before each line that it passes on, or NULL: pytest's E, a logger's
 * level, or a host, as in "gpu01: " and "worker-1 | ". */
static const char *after_tag(const char *at) {
    if (text_starts(at, "E ") || text_starts(at, "ERROR "))
        return strchr(at, ' ');
    const char *end = at;
    while (is_letter(*end) || *end == '-' || *end == '.')
        end++;
    if (end == at || !isdigit((unsigned char)end[-1]))
        return NULL;
    return text_starts(end, ": ") ? end + 1 : text_starts(end, " | ") ? end + 2 : NULL;
}

/* Past one label, rank or time and its space, or NULL if there is none. */
static const char *after_prefix(const char *at) {
    const char *end = NULL;
    if (*at == '[' || *at == '(') {
        end = strchr(at, *at == '[' ? ']' : ')');
        end = end ? end + 1 + (end[1] == ':') : NULL;
    } else if (isdigit((unsigned char)*at)) {
        bool just_a_number = true;
        for (end = at; (*end >= '+' && *end <= ':') || *end == 'T' || *end == 'Z'; end++)
            just_a_number &= *end != ':' && *end != '-';
        if (*end != ' ' || just_a_number)
            return NULL;
    } else {
        end = after_tag(at);
    }
    return end ? end + (*end == ' ') : NULL;
}

static const char *match_at_start(const char *form, const Line *line, Slice *name) {
    const char *end = NULL;
    for (const char *at = line->text; at && !end && !line->cut_before; at = after_prefix(at))
        end = match_here(form, at, line, name);
    return end;
}

static const char *match_from(const char *form, const char *at, const Line *line, Slice *name) {
    bool whole_word = *form == WORD || *form == NAME;
    const char upper = (char)(*form >= 'a' && *form <= 'z' ? *form - 'a' + 'A' : *form);
    const char *firsts = *form == '\'' ? "'\"`" : (char[]){*form, upper, 0};
    for (; (unsigned char)*form <= END ? *at : *(at += strcspn(at, firsts)); at++) {
        if (at == line->text ? line->cut_before
                             : (whole_word ? in_word(at[-1]) : is_letter(at[-1]) && is_letter(*at)))
            continue;
        const char *end = match_here(form, at, line, name);
        if (end)
            return end;
    }
    return NULL;
}

/* Each part between gaps takes its earliest place, which leaves the most room for the rest. */
bool spelling_matches(const char *form, const Line *line, Slice *name) {
    *name = (Slice){"", 0};
    const char *at = *form == START ? match_at_start(form + 1, line, name)
                                    : match_from(form, line->text, line, name);
    while (at && (form = strchr(form, GAP)))
        at = match_from(++form, at, line, name);
    return at;
}
