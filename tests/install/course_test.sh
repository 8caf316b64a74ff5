#!/bin/bash
# The worked example of docs/courses.md, from an installed kit: made, checked, installed, taken, and
# kept through an upgrade. Each case builds on the one before.
source "$KIT/tests/lib/test.sh"
source "$KIT/tests/install/source.sh"

unset WARPSHOP_CACHE
export BACKEND=cpu
source=$SCRATCH/source prefix="$SCRATCH/the kit" course="$SCRATCH/sparse course" work="$SCRATCH/my work"
installed=$prefix/lib/warpshop
WARPSHOP=$prefix/bin/warpshop

make_kit() { make -C "$source" -o warpshop PREFIX="$prefix" "$@"; }
listed() { "$@" list | grep -oE '^[0-9]{2}' | xargs; }
state() { find "$course" -printf '%P %T@\n' | sort; }

is_made_and_checked() {
    cd "$SCRATCH"
    unpack
    make -C source install PREFIX="$prefix"
    warpshop course new "$course"
    warpshop course add "$course" spmv
    rm "$course"/solutions/30-spmv/{wrong,right}/*
    cp -r "$installed"/examples/sparse-course/. "$course"
    run warpshop course check "$course"
    expect_status 0
    expect_equal "$output" "$(sed -n '/^PASSED 30-spmv: the key/,/^PASSED GPUs/p' "$KIT/docs/courses.md")"
}

is_installed_without_its_solutions_or_drafts() {
    warpshop course add "$course" draft
    sed -i /draft/d "$course/course.txt"
    before=$(state)
    make_kit install COURSE="../sparse course" SOLUTIONS=no
    expect_equal "$(state)" "$before"
    expect_equal "$(cd "$installed/installed-course" && find solutions -type f | sort | xargs)" \
        'solutions/30-spmv/key.txt solutions/30-spmv/spec.cu'
    warpshop init "$work" --site local
    expect_equal "$(listed "$work/warpshop")" '01 03 07 30'
    expect_equal "$(cd "$source" && listed warpshop)" '01 03 07 30'
    run "$work/warpshop" solution 30
    expect_status 77
}

is_taken() {
    cd "$work/30-spmv"
    run ../warpshop check --cpu
    expect_status 1
    expect_line '^FAILED spmv on the CPU model'
    run ../warpshop run
    expect_status 1
    expect_line '^FAILED spmv on the CPU model'
    cp "$course"/solutions/30-spmv/{spmv.cu,answers.txt} .
    run ../warpshop run
    expect_status 0
    expect_line '^PASSED spmv on the CPU model'
    ../warpshop check --cpu
}

survives_an_upgrade_whose_kit_has_the_same_number() {
    make_kit release EX='spmv 1'
    mv "$course" "$course.moved"
    for half in exercises solutions; do
        cp -r "$KIT/tests/install/data/new-exercise/$half/17-squares" "$source/$half/30-squares"
    done
    sed -i '2a Corrected.' "$source/exercises/03-compile/README.md"
    make_kit install
    "$work/warpshop" init "$work" --update
    expect_equal "$(listed "$work/warpshop")" '01 03 07 30'
    grep -x Corrected. "$work/03-compile/README.md"
    "$work/warpshop" check 30 --cpu
    "$work/warpshop" solution 30
    "$work/warpshop" solution 1
    run "$work/warpshop" solution 3
    expect_status 77
}

gets_its_solutions_from_where_it_came_from() {
    make_kit install SOLUTIONS=no
    for words in 'release EX=30' 'install SOLUTIONS=yes'; do
        # shellcheck disable=SC2086
        run make_kit $words
        expect_output 'COURSE=FOLDER'
    done
    [[ ! -e $installed/installed-course/solutions/30-spmv/spmv.cu ]]
    mv "$course.moved" "$course"
    make_kit install SOLUTIONS=yes
    "$work/warpshop" solution 30
}

is_replaced_only_by_a_sound_course() {
    sed -i '/^exercise/d' "$course/course.txt"
    printf 'exercise = %s\n' 4 77 >>"$course/course.txt"
    run make_kit install COURSE="$course"
    expect_output "there is no exercise '77'"
    expect_equal "$(listed warpshop)" '01 03 07 30'
    sed -i /77/d "$course/course.txt"
    make_kit install COURSE="$course"
    warpshop init other --site local
    expect_equal "$(echo other/[0-9]*)" other/04-own-code
    cmp other/04-own-code/matmul.cuh "$KIT/exercises/02-python/matmul.cuh"
    make_kit install COURSE=.
    [[ ! -e $installed/installed-course && $(listed other/warpshop) == '01 02 '*' 30' ]]
}

for step in is_made_and_checked is_installed_without_its_solutions_or_drafts is_taken \
    survives_an_upgrade_whose_kit_has_the_same_number gets_its_solutions_from_where_it_came_from \
    is_replaced_only_by_a_sound_course; do
    run_case "the example ${step//_/ }" "$step"
done
