#include <string.h>

#include "../lib/test.h"
#include "base/pattern.h"

TEST(trims_blanks_and_no_break_spaces) {
    EXPECT_TEXT(text_trim("\xc2\xa0 a b\t\xc2\xa0\r\n"), "a b");
    EXPECT_TEXT(text_trim(" \xc2\xa0"), "");
    EXPECT_TEXT(text_trim("voil\xc3\xa0"), "voil\xc3\xa0");
}

TEST(lines_keep_empty_ones_and_lose_their_ends) {
    EXPECT_TEXT(text_join(text_lines("a\r\n\nb"), "|"), "a||b");
    EXPECT_TEXT(text_join(text_split(",a,,b,", ","), "|"), "a|b");
}

TEST(numbers_must_fill_the_text) {
    long whole;
    double real;
    EXPECT(text_to_long("-12", &whole) && whole == -12);
    EXPECT(!text_to_long("12x", &whole) && !text_to_long("", &whole));
    EXPECT(!text_to_long("99999999999999999999", &whole));
    EXPECT(text_to_double("1.5e3", &real) && real == 1500);
    EXPECT(!text_to_double("nan", &real) && !text_to_double("1e999", &real));
}

TEST(suggests_only_a_near_word) {
    Strings words = text_split("partition time check", " ");
    EXPECT_TEXT(text_nearest("partion", words), "partition");
    EXPECT_TEXT(text_nearest("CHEKC", words), "check");
    EXPECT_TEXT(text_nearest("memory", words), NULL);
}

TEST(control_characters_and_broken_utf8_are_spelt_out) {
    EXPECT_TEXT(text_printable("a\033[2J\r\x7f\n"), "a\\x1b[2J\\x0d\\x7f\n");
    EXPECT_TEXT(text_printable("38× 😀"), "38× 😀");
    EXPECT_TEXT(text_printable("\xc2\x9b \xff \xc0\xaf \xe2\x80"),
                "\\xc2\\x9b \\xff \\xc0\\xaf \\xe2\\x80");
    EXPECT_TEXT(text_printable("\xe2\x80\xae"), "\\xe2\\x80\\xae");
}

TEST(shell_words_are_quoted_only_where_needed) {
    EXPECT_TEXT(text_shell_word("--gres=gpu:1"), "--gres=gpu:1");
    EXPECT_TEXT(text_shell_word("it's $x"), "'it'\\''s $x'");
    EXPECT_TEXT(text_shell_word(""), "''");
}

TEST(a_list_always_ends_with_null) {
    Strings list = {0};
    for (int i = 0; i < 100; i++) {
        LIST_ADD(&list, text_format("%d", i));
        EXPECT(list.items[list.count] == NULL);
    }
    EXPECT_TEXT(list.items[37], "37");
}

TEST(a_release_spares_an_older_block_that_grew) {
    char *older = text_copy("kept");
    PoolMark mark = pool_mark();
    text_copy("dropped");
    older = pool_resize(older, 1 << 20);
    pool_release(mark);
    EXPECT_TEXT(older, "kept");
}

TEST(patterns_match_line_by_line) {
    Strings groups;
    EXPECT(pattern_find("^n = ([0-9]+)(k)?$", "first\nn = 512\n", &groups));
    EXPECT_TEXT(text_join(groups, "|"), "n = 512|512|");
    EXPECT(!pattern_find("first.n", "first\nn", NULL));
    EXPECT_CONTAINS(pattern_check("(open"), "not a regular expression");
}

TEST(wrapping_breaks_at_blanks_and_keeps_the_indent_and_whole_characters) {
    EXPECT_TEXT(text_join(text_wrap("  one two three", 9), "|"), "  one two|  three");
    EXPECT_TEXT(text_join(text_wrap("abcdefgh\xc3\xa0z", 9), "|"), "abcdefgh\xc3\xa0|z");
    EXPECT_TEXT(text_join(text_wrap("", 9), "|"), "");
}

TEST(a_csv_cell_is_quoted_and_is_never_a_formula) {
    EXPECT_TEXT(text_csv_cell("a, \"b\""), "\"a, \"\"b\"\"\"");
    EXPECT_TEXT(text_csv_cell(" =1+1"), "\"'=1+1\"");
    EXPECT_TEXT(text_csv_cell(""), "\"\"");
}
