#!/bin/bash
# The figures in the pages are what `warpshop show` draws, and fit a terminal.
. "$KIT/tests/lib/test.sh"

DRAWN='^```text title="warpshop show'
cd "$KIT" || exit
LESSONS=({exercises,solutions}/*/README.md)
MANUAL=(README.md docs/*.md)

figures_are_true() {
    run "$KIT/src/author/figures" "$KIT/$1" "$KIT"
    expect_status 0
    expect_equal "$output" ""
}

# rows_of OPENING PAGE...: "PAGE:LINE:", a tab and the text, for each line of such blocks.
rows_of() {
    (cd "$KIT" && awk -v opening="$1" '
        /^```/ { inside = !inside; is_figure = inside && $0 ~ opening; next }
        is_figure { print FILENAME ":" FNR ":\t" $0 }' "${@:2}")
}

test_each_lesson_that_needs_a_figure_has_one() {
    local number
    for number in 07 08 09 10 13 17 18 19 20 21 22; do
        grep -q "$DRAWN" "$KIT/exercises/$number"-*/README.md || fail "$number has no drawn figure"
    done
    # No run can draw the cluster, so that figure is typed.
    [[ $(rows_of '^```$' exercises/01-first-job/README.md) == *'shared disk'* ]] || fail "01 has no cluster"
}

test_figures_are_ascii_within_80_columns() {
    output=$({ rows_of "$DRAWN|^\`\`\`\$" "${LESSONS[@]}" && rows_of "$DRAWN" "${MANUAL[@]}"; } |
        LC_ALL=C awk -F '\t' 'NF > 2 || length($2) > 80 || $2 ~ /[^ -~]/')
    expect_equal "$output" ""
}

test_course_check_finds_each_kind_of_drift() {
    local lesson="my course/exercises/30-square" command='warpshop show 30 --file tiny.cu'
    warpshop course new "my course"
    warpshop course add "my course" square
    # With no kernel and no Makefile, the figures are all that there is to compile.
    sed -i '/^\[kernel/d' "my course/solutions/30-square/key.txt"
    rm "$lesson/Makefile"
    cat >"my course/solutions/30-square/tiny.cu" <<'CODE'
__global__ void fill(int *x) { x[blockIdx.x * 2 + threadIdx.x] = 1; }
int main() {
    int *x;
    cudaMalloc(&x, 16);
    fill<<<2, 2>>>(x);
    cudaFree(x);
}
CODE
    figure() { printf '%s\n' "\`\`\`text title=\"$1\"" "${@:2}" '```'; }
    {
        figure "$command" '  fill<<<2, 2>>>' ... '  A block 0   B block 1'
        figure "$command" '  fill<<<2, 4>>>'
        figure "$command" 'fill<<<2, 2>>>'
        figure "$command" '  fill<<<2, 2>>>' '  A block 0   B block 1'
        figure "$command" '  A block 0   B block 1' ... '  fill<<<2, 2>>>'
        figure "$command --html $PWD/page.html"
        figure "$command --nothing"
    } >"$lesson/README.md"
    run warpshop course check "my course"
    expect_status 1
    expect_line 'README.md:7: error: .* does not go on with:   fill<<<2, 4>>> \[figure\]$'
    expect_line 'README.md:10: error: .* does not go on with: fill'
    expect_line 'README.md:14: error: .* does not go on with:   A block 0'
    expect_line 'README.md:19: error: .* does not go on with:   fill'
    expect_line 'README.md:21: error: a figure cannot have --html'
    expect_line 'README.md:23: error: .* fails: .*--nothing'
    expect_equal "$(grep -c 'README.md:.*error' <<<"$output")" 6
    [[ ! -e page.html ]] || fail "the page was written"
}

CASE_RUNNER=start_case run_tests
while read -r page; do
    [[ ! $page =~ ${ONLY:-.} ]] || start_case "$page" figures_are_true "$page"
done < <(grep -l "$DRAWN" "${LESSONS[@]}" "${MANUAL[@]}")
