#include "answers/worked_page.h"

#include <string.h>

#include "answers/sheet_text.h"
#include "base/markdown.h"
#include "base/pattern.h"
#include "base/unicode.h"

/* A question, and those straight after it that have no wording of their own. */
typedef struct {
    Strings names, wording;
    size_t place; /* the block that it goes before */
} Quote;

typedef LIST(Quote) Quotes;

/* The ways to name a question, which @ stands for, from the surest sign of its answer down. A block
 * is searched with an LF before each line, and a second before the first. */
static const struct {
    const char *text;
    bool in_code;
} mentions[] = {{"**`@`", false}, {"\n\n`@`", false}, {"`@`", false}, {"`@ ", false},
                {"\n@ =", true},  {" @ =", true},     {"`@`", true}};

static bool names_one(const MarkdownBlock *block, const char *mention, Strings names) {
    const char *text = text_format("\n\n%s", text_lower(block->text));
    LIST_EACH (name, names)
        if (strstr(text, text_replace(mention, "@", *name)))
            return true;
    return false;
}

static bool find_place(MarkdownBlocks blocks, Quote *quote) {
    for (size_t i = 0; i < COUNT_OF(mentions); i++)
        LIST_EACH (block, blocks)
            if ((block->kind != BLOCK_CODE || mentions[i].in_code) &&
                names_one(block, mentions[i].text, quote->names)) {
                quote->place = block - blocks.items + (block->kind == BLOCK_HEADING);
                return true;
            }
    return false;
}

static Quotes quotes_for(MarkdownBlocks blocks, const char *sheet) {
    SheetQuestions questions = sheet_questions(sheet);
    Quotes all = {0}, placed = {0};
    LIST_EACH (question, questions) {
        if (!all.count || !question->follows_another)
            LIST_ADD(&all, (Quote){.wording = question->wording});
        LIST_ADD(&all.items[all.count - 1].names, question->name);
    }
    LIST_EACH (quote, all)
        if (quote->wording.count && find_place(blocks, quote))
            LIST_ADD(&placed, *quote);
    return placed;
}

typedef enum { LINE_PROSE, LINE_CHOICE, LINE_EXAMPLE, LINE_EMPTY } LineKind;

/* An indented line continues a choice, and anywhere else is an example to be shown as it is. */
static const char *as_markdown(const char *line, LineKind *kind) {
    Strings choice;
    line = text_trim(line);
    const char *text = line + strspn(line, "#");
    if (pattern_find(SHEET_CHOICE, line, &choice)) {
        *kind = LINE_CHOICE;
        return text_format(
            "- %s", markdown_literal(text_format("%s) %s", choice.items[1], choice.items[2])));
    }
    if (!text_starts(text, "  ") && !text_starts(text, "\t")) {
        *kind = *text ? LINE_PROSE : LINE_EMPTY;
        return markdown_literal(text);
    }
    if (*kind == LINE_CHOICE)
        return text_format("  %s", markdown_literal(text));
    *kind = LINE_EXAMPLE;
    return text_format("    %s", text + (text_starts(text, "   ") ? 3 : strspn(text, " \t")));
}

static void print_quote(FILE *stream, const Quote *quote) {
    fprintf(stream, "> **Question%s `%s`:**\n", quote->names.count > 1 ? "s" : "",
            text_join(quote->names, "`, `"));
    LineKind kind = LINE_PROSE;
    LIST_EACH (line, quote->wording) {
        const LineKind before = kind;
        const char *text = as_markdown(*line, &kind);
        if (kind != LINE_EMPTY)
            fprintf(stream, "%s> %s\n", kind == before ? "" : ">\n", text);
    }
    fputc('\n', stream);
}

const char *worked_page_with_questions(const char *page, const char *sheet) {
    MarkdownBlocks blocks = markdown_blocks(page + byte_order_mark_length(page));
    Quotes quotes = quotes_for(blocks, sheet);
    TextBuffer result;
    text_open(&result);
    const char *gap = "";
    for (size_t place = 0; place <= blocks.count; place++) {
        LIST_EACH (quote, quotes)
            if (quote->place == place) {
                fputs(gap, result.stream);
                print_quote(result.stream, quote);
                gap = "";
            }
        const char *text = place < blocks.count ? blocks.items[place].text : "";
        fputs(text, result.stream);
        gap = text_ends(text, "\n\n") ? "" : text_ends(text, "\n") ? "\n" : "\n\n";
    }
    return text_close(&result);
}
