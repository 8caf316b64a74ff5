#!/bin/bash
# warpshop solution repeats each question, on the kit's pages and on those of another course.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

# The words of a sheet's questions, each after its name or names.
asked() {
    awk '/^#/ { words = words " " substr($0, 2); next }
         /=/ { printf "%s ", $1; named = 1; next }
         { if (named) print words; words = ""; named = 0 }
         END { if (named) print words }' "$1" | tr -d '`' | tr -s ' '
}

# The same, from the quotes of the page on standard input.
quoted() {
    sed -E '/^> \*\*Question/ { s/\*\*Questions?|:\*\*|,//g }; s/^> - /> /' |
        awk '/^>/ { words = words " " substr($0, 2); next } words { print words; words = "" }' |
        tr -d '`' | tr -s ' ' | sed 's/^ //'
}

# The names in a quote that the paragraph after it lacks.
strays() {
    awk -v RS= '/^> \*\*Question/ { split($0, parts, "`"); names[parts[2]]; next }
                { for (name in names) if (!index($0, "`" name "`")) print name; delete names }'
}

test_each_question_of_the_kit_is_quoted_once_in_order_and_before_its_answer() {
    local folder page
    warpshop init work --site gpu
    for folder in work/[0-9]*; do
        page=$(warpshop solution "$folder")
        [[ $(asked "$folder/answers.txt") ]] || fail "$folder asks nothing"
        diff <(asked "$folder/answers.txt") <(quoted <<<"$page")
        expect_equal "$(strays <<<"$page")" ''
    done
}

test_another_course_is_quoted_from_its_starter_in_the_words_of_the_site() {
    cp -r "$KIT/examples/sparse-course" course
    local sheet=course/exercises/30-spmv/answers.txt
    sed -i '1d; 2s/^/\xEF\xBB\xBF/; s/its longest row/{script} or k<<<1, 1>>>/; s/$/\r/' "$sheet"
    sed -i 's/$/\r/' course/solutions/30-spmv/README.md
    warpshop init work --course course --site gpu
    echo 'long_row = a' >work/30-spmv/answers.txt
    run warpshop solution work/30-spmv
    expect_status 0
    expect_line '^> How many elements does row_start have'
    expect_equal "$(grep -A 2 '^> - b' <<<"$output" | cut -c 1-60 | tr '`' "'")" \
        "> - b) about as long as gpu.sbatch or 'k<<<1, 1>>>'

'long_row' is b. A warp goes round the loop until its last t"
    expect_no_output 'x0[dD]'

    rm "$sheet"
    run warpshop solution work/30-spmv
    expect_status 0
    expect_no_output Question
}

run_tests
