/* Quoting a sheet's questions in its worked page. solution_test.sh has the kit's own pages. */
#include "../lib/test.h"
#include "answers/worked_page.h"
#include "base/markdown.h"

#define SHEET "# Exercise 1.\n\n# Why?\n#   a) one\n#   b) two\nwhy =\n"
#define QUOTE "> **Question `why`:**\n> Why?\n>\n> - a) one\n> - b) two\n\n"

/* The quote of SHEET must come between the two halves of the page. */
static void expect_between(const char *before, const char *gap, const char *after) {
    EXPECT_TEXT(worked_page_with_questions(text_format("%s%s", before, after), SHEET),
                text_format("%s%s" QUOTE "%s", before, gap, after));
}

TEST(a_question_goes_before_the_first_paragraph_that_names_it) {
    expect_between("# Title\n\nwhy, `why_not`.\n\n", "",
                   "The answer\nto `why` is b.\n\nSo `why`.\n");
    expect_between("", "", "It is `why = b`.");
}

TEST(a_paragraph_that_leads_with_the_name_wins_over_a_mention) {
    expect_between("See `why`.\n\n", "", "`why` is b.\n");
    expect_between("`why` comes later.\n\n", "", "So **`why` = b.**\n");
}

TEST(code_tables_and_lists_are_never_cut) {
    expect_between("````\n```\n\n`why`\n````\n", "\n", "It is `why`.\n");
    expect_between("Text.\n\n", "", "| name |\n|---|\n| `why` |\n");
    expect_between("Text.\n\n", "", "- One.\n\n    `why` is b.\n");
    expect_between("Text.\n", "\n", "```text\nother = 1\n\nwhy = b\n```\n");
}

TEST(a_question_stays_under_its_heading) {
    expect_between("## Step\n", "\n", "`why` is b.\n");
    expect_between("## `why`\n\n", "", "It is b.\n");
    expect_between("## `why`", "\n\n", "");
}

TEST(line_ends_a_byte_order_mark_and_typed_answers_make_no_difference) {
    for (const char *const *end = WORDS("\n", "\r\n", "\r"); *end; end++) {
        const char *sheet = "\xEF\xBB\xBF# Why?\n#   a) one\n# (b) two \nwhy = a\n";
        EXPECT_TEXT(worked_page_with_questions("`why`\n", text_replace(sheet, "\n", *end)),
                    QUOTE "`why`\n");
    }
}

TEST(a_page_stays_as_it_is_where_there_is_nothing_to_quote) {
    const char *page = "\n# Title\n\n\n`why` is b.\n```\nnever closed";
    for (const char *const *sheet = WORDS("", "# Title\n\nwhy =\n", "# How?\nhow =\n\nwhy =\n");
         *sheet; sheet++)
        EXPECT_TEXT(worked_page_with_questions(page, *sheet), page);
}

TEST(questions_that_share_their_wording_are_quoted_once) {
    EXPECT_TEXT(worked_page_with_questions("`x` is 1.\n\n`y` is 2.\n", "# Where?\nx =\ny =\n"),
                "> **Questions `x`, `y`:**\n> Where?\n\n`x` is 1.\n\n`y` is 2.\n");
}

TEST(an_indented_line_is_an_example_or_more_of_a_choice) {
    const char *sheet = "# After\n#   *p = 1;\n#\n# what?\n#   a) one and\n#      <b>\nwhy =\n";
    EXPECT_TEXT(worked_page_with_questions("`why`", sheet),
                "> **Question `why`:**\n> After\n>\n>     *p = 1;\n>\n> what?\n>\n"
                "> - a) one and\n>   `<b>`\n\n`why`");
}

TEST(what_markdown_or_html_would_act_on_is_put_in_backticks) {
    static const char *const cases[][2] = {
        {"Is k<<<3, 4>>>() valid?", "Is `k<<<3, 4>>>()` valid?"},
        {"call __syncthreads(), then _exit.", "call `__syncthreads()`, then `_exit`."},
        {"*a += b[i] and <b>x</b> &amp; c\\*", "`*a += b[i]` and `<b>x</b> &amp; c\\*`"},
        {"a [link](x), ~~gone~~", "a `[link](x), ~~gone~~`"},
        {"# of blocks", "`#` of blocks"},
        {"1. Then", "`1`. Then"},
        {"a lone ` stays", "a lone `` ` `` stays"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(markdown_literal(cases[i][0]), cases[i][1]);
}

TEST(plain_words_and_an_authors_own_backticks_are_left_alone) {
    const char *line = "Is a * b < sm_90, with --gres, `x[i] * *p` or (``a`b``)?";
    EXPECT_TEXT(markdown_literal(line), line);
}
