#include <string.h>

#include "../lib/test.h"
#include "plot/chart_layout.h"

static Problem make_chart(const char *text, Chart *chart) {
    Tables tables;
    TRY(table_read(test_file("t.csv", text), &tables));
    return chart_from_table(tables.items, &(ChartChoices){0}, chart);
}

static Chart chart_of(const char *text) {
    Chart chart;
    EXPECT_FINE(make_chart(text, &chart));
    return chart;
}

static const char *ticks(Axis axis) {
    Strings labels = {0};
    LIST_EACH (tick, axis.ticks)
        LIST_ADD(&labels, chart_tick(*tick));
    return text_join(labels, " ");
}

TEST(a_narrow_range_is_linear_and_its_heights_start_at_zero) {
    Chart chart = chart_of("n,ms\n1,0.5\n4,0.7\n");
    EXPECT_TEXT(ticks(chart_x_axis(&chart)), "1 1.5 2 2.5 3 3.5 4");
    EXPECT_TEXT(ticks(chart_y_axis(&chart)), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7");
}

TEST(a_wide_range_is_logarithmic_and_says_so) {
    Chart chart = chart_of("n,CPU ms,GPU ms\n16384,900,20\n512,3,0.2\n");
    EXPECT_TEXT(ticks(chart_x_axis(&chart)), "512 1024 2048 4096 8192 16384");
    EXPECT_TEXT(ticks(chart_y_axis(&chart)), "0.1 1 10 100 1000");
    EXPECT_TEXT(chart_y_axis(&chart).label, "ms, log scale");
    EXPECT(chart.series.items[0].points.items[0].x == 512);
}

TEST(points_are_drawn_where_the_axes_say) {
    Chart chart = chart_of("n,ms\n0,0\n5,2\n10,4\n");
    Strings lines = text_lines(chart_terminal(&chart, 54));
    EXPECT_TEXT(lines.items[2], text_format("4 +%51s", ".o"));
    EXPECT(text_starts(lines.items[12], "2 +") && lines.items[12][3 + 25] == 'o');
    EXPECT(text_starts(lines.items[22], "0 +o"));
    EXPECT_CONTAINS(chart_svg(&chart), "points=\"96.0,408.0 406.0,228.0 716.0,48.0 \"");
}

TEST(the_ridge_is_where_the_roofs_meet) {
    Chart chart = chart_of("flops_per_byte,gflops\n1,100\n2,190\n16,950\n64,1000\n");
    EXPECT(chart.kind == CHART_ROOFLINE && series_ridge(chart.series.items) == 10);
    EXPECT(chart.notes.count == 0);
}

TEST(a_roofline_that_never_levels_off_is_doubted) {
    Chart chart = chart_of("FLOP/byte,GFLOP/s\n1,100\n2,200\n");
    EXPECT_CONTAINS(text_join(chart.notes, "\n"), "a roof may be higher");
}

TEST(says_what_it_leaves_out) {
    Chart chart = chart_of("n,ms,where\n1,2,a\n2,-,b\nbig,slow,c\n3,4,d\n");
    EXPECT_TEXT(text_join(chart.notes, "\n"), "line 4 is not drawn: it is unlike the other rows\n"
                                              "'ms' has a point for only 2 of the 3 rows\n"
                                              "the column 'where' is not drawn: it has no numbers");
}

TEST(row_numbers_and_empty_columns_are_not_the_x_axis) {
    EXPECT_TEXT(chart_of(",n,ms\n0,8,1\n1,16,2\n").x_label, "n");
    EXPECT_TEXT(chart_of(",,n,ms\n,,8,1\n,,16,2\n").x_label, "n");
}

TEST(bars_of_one_name_are_told_apart_by_size) {
    Chart chart = chart_of("kernel,size,ratio\nsum,10,0.5\nsum,20,0.9\nsaxpy,10,1\n");
    EXPECT_TEXT(chart.bars.items[1].name, "sum 20");
    EXPECT_TEXT(chart.bars.items[2].name, "saxpy");
}

TEST(long_labels_are_cut_between_characters) {
    EXPECT_TEXT(chart_label("éééééééé", 6), "ééé...");
}

static const char *random_table(void) {
    static const char *const headers[] = {"n,a,b", "FLOP/byte,GFLOP/s,c", "kernel,ratio,b", ",a,b"};
    static const char *const cells[] = {
        "0", "1", "-1", "2",    "1e100",   "-1e100", "1e-100",          "1e15", "0.3", "nan",
        "",  "x", "\"", "1024", "1.00001", "1e-7",   "1000000000000001"};
    const char *text = headers[test_random(COUNT_OF(headers))];
    for (unsigned cell = 0, count = 3 * (1 + test_random(3)); cell < count; cell++)
        text =
            text_format("%s%c%s", text, cell % 3 ? ',' : '\n', cells[test_random(COUNT_OF(cells))]);
    return text;
}

TEST(any_numbers_are_drawn_inside_the_picture_or_refused) {
    int drawn = 0;
    for (int i = 0; i < 1500; i++) {
        PoolMark mark = pool_mark();
        const char *text = random_table();
        Chart chart;
        if (!make_chart(text, &chart)) {
            drawn++;
            Strings lines = text_lines(chart_terminal(&chart, 60));
            for (size_t line = 0; line + chart.series.count < lines.count; line++)
                if (strlen(lines.items[line]) > 60)
                    FAIL("line %zu is too wide for:\n%s", line, text);
            const char *svg = chart_svg(&chart);
            if (strstr(svg, "nan ") || strstr(svg, "nan\"") || strstr(svg, "inf"))
                FAIL("a coordinate is not a number for:\n%s", text);
        }
        pool_release(mark);
    }
    EXPECT(drawn > 300);
}
