#include "base/markdown.h"

#include <string.h>

#include "base/pattern.h"

/* Backslashes would be harder to read than backticks, and not every renderer takes one before <. */
static bool needs_backticks(const char *word, bool starts_line) {
    if (starts_line && pattern_find("^([-+*#>=|:?!]|[0-9]+[.)]$)", word, NULL))
        return true;
    bool stands_alone = pattern_find("^[*<>&]$", word, NULL);
    return !stands_alone &&
           pattern_find("[][*<>&`~\\]|(^|[^A-Za-z0-9])_|_([^A-Za-z0-9]|$)", word, NULL);
}

/* The length of the code span that the text starts with, or 0. */
static size_t span_length(const char *text) {
    size_t ticks = strspn(text, "`");
    for (const char *at = text + ticks; ticks && (at = strchr(at, '`')); at += strspn(at, "`"))
        if (strspn(at, "`") == ticks)
            return at + ticks - text;
    return 0;
}

/* The words between blanks. A code span is not cut. */
static Strings words_of(const char *line) {
    Strings words = {0};
    while (*(line += strspn(line, " \t"))) {
        const char *end = line;
        while (*end && !strchr(" \t", *end))
            end += span_length(end) ? span_length(end) : *end == '`' ? strspn(end, "`") : 1;
        LIST_ADD(&words, text_slice(line, end - line));
        line = end;
    }
    return words;
}

static bool is_code(Strings words, size_t at) {
    if (at >= words.count)
        return false;
    const char *word = words.items[at], *span = strchr(word, '`');
    if (span && span_length(span))
        word = text_format("%sx%s", text_slice(word, span - word), span + span_length(span));
    return needs_backticks(word, at == 0);
}

/* The sentence's punctuation stays outside. */
static const char *in_backticks(const char *code) {
    size_t length = strlen(code);
    while (length > 1 && strchr(".,:;?", code[length - 1]))
        length--;
    const char *ticks = "`", *gap = strchr(code, '`') ? " " : "";
    while (strstr(code, ticks))
        ticks = text_format("%s`", ticks);
    return text_format("%s%s%s%s%s%s", ticks, gap, text_slice(code, length), gap, ticks,
                       code + length);
}

const char *markdown_literal(const char *line) {
    Strings words = words_of(line), result = {0}, code = {0};
    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];
        bool joins = code.count && is_code(words, at + 1) && !word[strspn(word, "+-*/%=<>&|")];
        if (joins || is_code(words, at)) {
            LIST_ADD(&code, word);
            continue;
        }
        if (code.count)
            LIST_ADD(&result, in_backticks(text_join(code, " ")));
        code = (Strings){0};
        LIST_ADD(&result, word);
    }
    if (code.count)
        LIST_ADD(&result, in_backticks(text_join(code, " ")));
    return text_join(result, " ");
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static const char *line_at(const char *text) {
    return text_slice(text, strcspn(text, "\n"));
}

/* What follows the line, or the whole of the fenced code if the line opens some. */
static const char *after_line_or_code(const char *text) {
    const char *fence = pattern_group("^ *(```+|~~~+)[^`]*$", line_at(text));
    for (text = next_line(text); fence && *text; text = next_line(text))
        if (pattern_find(text_format("^ *%s+ *$", fence), line_at(text), NULL))
            return next_line(text);
    return text;
}

static MarkdownBlock block_starting(const char *line) {
    return (MarkdownBlock){.kind = *line == '#'                             ? BLOCK_HEADING
                                   : pattern_find("^(```|~~~)", line, NULL) ? BLOCK_CODE
                                                                            : BLOCK_PROSE};
}

MarkdownBlocks markdown_blocks(const char *page) {
    MarkdownBlocks blocks = {0};
    while (*page) {
        MarkdownBlock block = block_starting(line_at(page));
        bool may_end = block.kind != BLOCK_PROSE;
        const char *end = after_line_or_code(page);
        for (; *end; end = after_line_or_code(end)) {
            const char *line = line_at(end);
            if (!*text_trim(line))
                may_end = true;
            else if (!strchr(" \t", *line) && (may_end || block_starting(line).kind != BLOCK_PROSE))
                break;
        }
        block.text = text_slice(page, end - page);
        LIST_ADD(&blocks, block);
        page = end;
    }
    return blocks;
}
