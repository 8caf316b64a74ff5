#!/bin/bash
# The instructor's run sheets teach every exercise, after those that it needs, and in its own time.
. "$KIT/tests/lib/test.sh"

GUIDE=$KIT/docs/instructors.md

# needs_of LESSON: the numbers of the exercises in its Needs paragraph. "01 to 03" stands for three.
needs_of() {
    local first last
    sed -n '/^\*\*Needs:/,/^$/p' "$1" | tr '\n' ' ' | sed 's/]([^)]*)//g; s/\[//g' |
        grep -owE '[0-9]{2}( to [0-9]{2})?' |
        while read -r first _ last; do seq -w "$first" "${last:-$first}"; done
}

# sheet_faults GUIDE: reads the rows "| 1:45 | 45 | 07 first kernel |". One that names steps may be short.
sheet_faults() {
    local hour minute minutes number rest lesson need stated clock=0 taught=
    while read -r hour minute minutes number rest; do
        minute=$((60 * hour + 10#$minute))
        ((minute == 0 || minute == clock)) || echo "$number does not start as the row above ends"
        clock=$((minute + minutes))
        [[ $number == [0-9][0-9] ]] || continue
        lesson=$(echo "$KIT/exercises/$number"-*/README.md)
        for need in $(needs_of "$lesson"); do
            [[ $taught == *" $need"* ]] || echo "$number comes before $need, which it needs"
        done
        stated=$(sed -nE 's/^\*\*Time:\*\* ([0-9]+) minutes.*/\1/p' "$lesson")
        [[ $rest == *steps* || $minutes -ge ${stated:?} ]] || echo "$number takes $stated minutes"
        taught+=" $number"
    done < <(sed -nE 's/^\| ([0-9]+):([0-9]{2}) \| ([0-9]+) \| ([^|]*)\|.*/\1 \2 \3 \4/p' "$1")
    for lesson in "$KIT"/exercises/[0-9][0-9]-*/; do
        number=$(basename "$lesson") number=${number%%-*}
        [[ $taught == *" $number"* ]] || echo "$number is left out"
    done
}

test_the_sheets_fit_the_lessons() {
    run sheet_faults "$GUIDE"
    expect_equal "$output" ""
}

test_each_kind_of_misfit_is_found() {
    printf '%s\n' '| 0:00 | 45 | 04 |' '| 0:50 | 5 | 22 |' >guide.md
    run sheet_faults guide.md
    expect_line '^04 comes before 02, which it needs$'
    expect_line '^22 comes before 21, which it needs$'
    expect_line '^22 does not start as the row above ends$'
    expect_line '^22 takes [0-9]+ minutes$'
    expect_line '^17 is left out$'
}

run_tests
