#!/bin/bash
# A made-up class on the CPU model. bench/grade.sh does the same for 120, and on a GPU.
# shellcheck source=tests/grade/grade.sh
source "$KIT/tests/grade/grade.sh"

export NVCC=no-nvcc # which would only confirm, slowly, what the model finds

kept_outcomes() { find class-grades -path '*/outcomes/*' ! -name '.*' -printf '%i %f\n' | sort; }

test_every_kind_of_submission_gets_its_marks_though_grading_is_killed_half_way() {
    need_isolation
    make_course course
    make_class class 12 "$PWD/course"
    submit twin <class/student0/07-first-kernel/saxpy.cu
    echo twin,07-first-kernel,10,19,graded >>class.model

    "$WARPSHOP" grade class --course course --jobs 1 &
    until [[ -d class-grades && $(kept_outcomes) ]]; do kill -0 $! && sleep 0.1; done
    kill -KILL $!
    wait $! || true
    [[ ! -e class-grades/grades.csv ]]
    kept_outcomes >before

    run warpshop grade class --course course --json results
    expect_status 0
    expect_line '^Checking kernels on the CPU model: 11 of 11$'
    expect_line '^student10, 07-first-kernel: missing'
    marks_in class-grades/grades.csv | diff class.model -
    expect_equal "$(kept_outcomes | comm -13 - before)" ""
    expect_row 'student0,.*,CPU model,,"speed of saxpy; run main; run hello; question speed",.*that of twin'
    expect_feedback student4 'the old y is not added'
    expect_line '^  question speed: not graded, and not in the total$'
    expect_feedback student8 'No such file or directory'
    expect_feedback twin 'answers.txt was not handed in'
    expect_no_output student0
    expect_equal "$(stat -c %a class-grades)" 700
    grep -qx '  "score": 18,' results/student2/results.json
    run grep '"score"' results/student10/results.json
    expect_status 1

    # New points need no kernel to be run again, and the earlier sheet is kept.
    kept_outcomes >before
    sed -i '/^\[kernel/a points = 2.5' course/solutions/*/key.txt
    run warpshop grade class --course course
    expect_row 'student0,07-first-kernel,11.5,11.5,graded'
    kept_outcomes | diff before -
    marks_in class-grades/grades.csv.kept-1 | diff class.model -
}

test_a_changed_header_or_spec_is_judged_afresh_and_what_needs_a_gpu_is_not_graded() {
    need_isolation
    make_course course
    submit ann <<<'#include "../shared code/mine.cuh"'
    mkdir "class/ann/shared code"
    cp "$SOLVED/wrong/forgets_y.cu" "class/ann/shared code/mine.cuh"
    submit bob <"$SOLVED/wrong/huge_cap_without_loop.cu"
    run warpshop grade class --course course
    expect_row 'ann,07-first-kernel,0,19,graded'
    expect_row 'bob,07-first-kernel,,19,not graded,.*needs a GPU'

    cp "$SOLVED/saxpy.cu" "class/ann/shared code/mine.cuh"
    run warpshop grade class --course course
    expect_row 'ann,07-first-kernel,10,19,graded'

    echo 'this is not C' >>course/solutions/07-first-kernel/spec.cu
    run warpshop grade class --course course
    expect_status 77
    expect_output 'its spec cannot be built'
}

run_tests
