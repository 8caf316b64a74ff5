#include "../lib/test.h"
#include "plot/table.h"

/* The first table as "name=1,2 name=3,4", or the Problem with it. */
static const char *read_back(const char *text) {
    Tables tables;
    TRY(table_read(test_file("t.csv", text), &tables));
    const Table *table = tables.items;
    TRY(table_check(table));
    Strings columns = {0};
    for (size_t column = 0; column < table->header.cells.count; column++) {
        double *numbers;
        Strings values = {0};
        TRY(table_numbers(table, column, &numbers));
        for (size_t row = 0; row < table->rows.count; row++)
            LIST_ADD(&values, text_format("%.10g", numbers[row]));
        LIST_ADD(&columns,
                 text_format("%s=%s", table_cell(&table->header, column), text_join(values, ",")));
    }
    return text_join(columns, " ");
}

TEST(every_way_of_saving_gives_the_same_table) {
    static const char *const forms[] = {
        "n,GPU ms\n512,0.5\n2048,12.25\n",
        "\xef\xbb\xbfn,GPU ms\r\n512,0.5\r\n2048,12.25",
        "n,GPU ms\r512,0.5\r2048,12.25\r",
        "  n ,  GPU ms \n\n  512 , .5,\n2048,+1.225e1\n,\n",
        "n;GPU ms\n512;0,5\n2048;12,25\n",
        "sep=;\nn;GPU ms\n512;0,5\n2.048;12,25\n",
        "n\tGPU ms\n512\t0.5\n2 048\t12.25\n",
        "\"n\",\"GPU\nms\"\n\"512\",\"0.5\"\n\"2,048\",\"12.25\"\n",
        "n,GPU ms\n512,\"0,5\"\n2048,\"12,25\"\n",
        "My results,\n# a comment, 3\nn,GPU ms\n512,0.5\n# another, 4\n2048,12.25\n",
        "n,GPU\n,ms\n512,0.5\n2048,12.25\n",
        "n,GPU ms\n512,0.5\nn,GPU ms\n2048,12.25\n",
        "# n,GPU ms\n5.12e+02,5.0e-01\n2.048e+03,1.225e+01\n",
        "# Run on Monday\n#n;GPU ms\n512;0,5\n# n;GPU ms\n2048;12,25\n",
        "# n,GPU ms\n# units: count\n512,0.5\n2048,12.25\n",
        "# n,GPU ms\n512 0.5\n2048 12.25\n",
        "   n  GPU ms\r\n----  ------\r\n 512     0.5\r\n2048   12.25\r\nPASSED all 2 sizes\r\n",
        "Job 7 on node1\n#  n    GPU ms\n512 0,5\n2048 12,25\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        EXPECT_TEXT(read_back(forms[i]), "n=512,2048 GPU ms=0.5,12.25");
}

TEST(finds_the_table_among_a_jobs_other_lines) {
    EXPECT_TEXT(read_back("Job 7 on node1 at Fri, 25 Dec\n\"an open quote\nsizes: 1, 2\nGPU: A40\n"
                          "n, ms\n1, 2\nwarning: slow, very slow\n3, 4\nPASSED sizes 1, 3, 5\n"),
                "n=1,3 ms=2,4");
}

TEST(series_can_be_named_by_numbers) {
    EXPECT_TEXT(read_back("n,128,256\n1,2,3\n"), "n=1 128=2 256=3");
}

TEST(columns_can_have_single_spaces_between_them) {
    EXPECT_TEXT(read_back("n a b\n1 2 -\n3 4 5\n"), "n=1,3 a=2,4 b=nan,5");
    EXPECT_TEXT(read_back("# n ms\n1 2\n3 4\n"), "n=1,3 ms=2,4");
    EXPECT_CONTAINS(read_back("n ms\n1 2\n3 4 5\n"), "t.csv:3: this row has 3 cells");
    EXPECT_CONTAINS(read_back("n ms\n1 2\n3 4ms\n"), "'4ms' in the column 'ms'");
    EXPECT_CONTAINS(read_back("n  a  b\n1  2  3\n2     5\n"), "t.csv:3: this row lacks a cell");
    EXPECT_CONTAINS(read_back("1 2\n3 4\n"), "these numbers have no header");
    EXPECT_CONTAINS(read_back("memory: 9 MiB, 8 free\ncapability: 9.0\ncores: 132\n"), "no table");
}

/* The names of the first table's rows, then the lines that it leaves out. */
static const char *rows_of(const char *text) {
    Tables tables;
    TRY(table_read(test_file("t.csv", text), &tables));
    Strings words = {0};
    LIST_EACH (row, tables.items[0].rows)
        LIST_ADD(&words, table_cell(row, 0));
    LIST_EACH (row, tables.items[0].skipped)
        LIST_ADD(&words, text_format("not line %ld", row->line));
    return text_join(words, "|");
}

TEST(a_row_that_starts_with_a_hash_is_drawn_or_noted) {
    static const char *const cases[][2] = {
        {"kernel,ms\n#1 naive,12\n#2 tiled,4\nblas,1\n", "#1 naive|#2 tiled|blas"},
        {"# kernel,ms\n#1,12\n#2,4\n", "#1|#2"},
        {"kernel ms\n#1 naive 12\nshared tiles 4\n", "#1 naive|shared tiles"},
        {"kernel,ms\n\"#naive\",12\n#tiled,4\nblas,1\n# the end\n", "#naive|blas|not line 3"},
        {"n,ms\n#1,12\n2,4\n# 3,5\n4,6\n#5,7\n", "2|4|not line 2|not line 4|not line 6"},
        {"kernel ms\nnaive 9\ntile=32 3\ncub::sum 2\ndevices: 2\n", "naive|tile=32|cub::sum"},
        {"#,ms\n1,12\n2,4\n", "1|2"},
        {"n ms\n1 12\n# 2 4\n3 5\n", "1|3|not line 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(rows_of(cases[i][0]), cases[i][1]);
}

TEST(missing_values_are_gaps) {
    EXPECT_TEXT(read_back("n,a,b\n1,-,2\n2,3\n3,N/A,inf\n"), "n=1,2,3 a=nan,3,nan b=2,nan,nan");
}

TEST(keeps_two_tables_apart) {
    Tables tables;
    EXPECT_FINE(table_read(test_file("t.out", "n,a\n1,2\n\nm,b\n3,4\n5,6\n"), &tables));
    EXPECT(tables.count == 2 && tables.items[0].rows.count == 1 && tables.items[1].rows.count == 2);
}

TEST(refuses_a_header_of_thousands_of_columns) {
    TextBuffer buffer;
    text_open(&buffer);
    for (int i = 0; i < 40000; i++)
        fputs(i < 20000 ? "name," : "\n1,2", buffer.stream);
    EXPECT_CONTAINS(read_back(text_close(&buffer)), "at most 100 columns, and this has 20000");
}

TEST(refuses_what_it_would_have_to_guess) {
    static const char *const cases[][2] = {
        {"", "holds no table"},
        {"n,ms\n", "holds no table"},
        {"1,2\n3,4\n", "t.csv:1: these numbers have no header"},
        {"# n,ms\n# H100, fp32\n1,2\n2,4\n", "take the # off"},
        {"# n ms\n# first run\n1 2\n2 4\n", "take the # off"},
        {"n,ms\n1,2\n2,3,5\n", "t.csv:3: this row has 3 cells"},
        {"n,ms\n1,2\n2,3 ms\n", "t.csv:3: '3 ms' in the column 'ms' is not a number"},
        {"n,ms\n1,2\nTotal,2\n", "t.csv:3: 'Total'"},
        {"n,ms\n#DIV/0!,2\n2,3\n", "t.csv:2: '#DIV/0!'"},
        {"n,ms\n1,0x10\n", "'0x10' in the column 'ms' is not a number"},
        {"n;ms\n1,024;2\n", "'1,024' in the column 'n' could be thousands or a fraction"},
        {"n;ms\n1.024;2\n", "could be thousands or a fraction"},
        {"n;ms\n1;0,5\n2;0.5\n", "t.csv:3: '0.5' in the column 'ms' has another decimal mark"},
        {"n,ms\n1,1e300\n", "beyond what can be drawn"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(read_back(cases[i][0]), cases[i][1]);
}

TEST(a_row_with_no_value_is_still_a_row) {
    EXPECT_TEXT(read_back("n,ms\n1,\n2,3\n4,\n8,9\n"), "n=1,2,4,8 ms=nan,3,nan,9");
    Tables tables;
    double *numbers;
    EXPECT_FINE(table_read(test_file("t.csv", "name,ms\nnaive,n/a\ntiled,2\n"), &tables));
    EXPECT_TEXT(table_cell(&tables.items[0].header, 1), "ms");
    EXPECT(tables.count == 1 && tables.items[0].rows.count == 2);
    EXPECT_FINE(table_read(test_file("t.csv", "name,ms\nnaive,12 ms\ntiled,2\n"), &tables));
    EXPECT_CONTAINS(table_numbers(tables.items, 1, &numbers),
                    "t.csv:2: '12 ms' in the column 'ms'");
}

TEST(no_line_of_numbers_is_left_out_unsaid) {
    Tables tables;
    EXPECT_FINE(table_read(
        test_file(
            "t.csv",
            "n,a,b\n1,2,3\n2;3;4\n3,4\n4,5,6\n2k,1 ms,2 ms\n4k,2 ms,3 ms\n7,8,9\n8 9 10\nPASSED\n"),
        &tables));
    EXPECT(tables.count == 1 && tables.items[0].rows.count == 3 &&
           tables.items[0].skipped.count == 5);
}
