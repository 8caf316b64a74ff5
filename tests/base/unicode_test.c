#include "base/unicode.h"

#include "../lib/test.h"

TEST(a_byte_order_mark_is_measured_in_each_encoding) {
    EXPECT(byte_order_mark_length("\ufeff#!") == 3);
    EXPECT(byte_order_mark_length("\ufeff\ufeff#!") == 6);
    EXPECT(byte_order_mark_length("\xff\xfe#") == 2);
    EXPECT(byte_order_mark_length("\xfe\xff") == 2);
    EXPECT(byte_order_mark_length("\xef\xbb") == 0);
    EXPECT(byte_order_mark_length("#\ufeff") == 0);
}

/* One that is out of order in the table would be missed. */
TEST(every_lookalike_becomes_plain) {
    EXPECT_TEXT(text_plain("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"), "        ");
    EXPECT_TEXT(text_plain("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"), "");
    EXPECT_TEXT(text_plain("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d"), "-------");
    EXPECT_TEXT(text_plain("\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"), "''\"\"\"\"\"");
    EXPECT_TEXT(text_plain("\uff0c\uff1a\uff1d\uff05\u00d7\u2715"), ",:=%xx");
}

TEST(letters_and_broken_characters_stay) {
    EXPECT_TEXT(text_plain("voil\u00e0 \u4e2d \xa0 \xe2\x80"), "voil\u00e0 \u4e2d \xa0 \xe2\x80");
}

TEST(single_spacing_changes_only_blanks) {
    EXPECT_TEXT(text_single_spaced("a\u00a0 \u2013\u200bb"), "a \u2013b");
}
