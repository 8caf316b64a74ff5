#!/bin/bash
# Specs of other kinds than the course has, and specs with mistakes of their own, on the CPU model.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

run_on_model() {
    build_like_a_job "$1" BACKEND=cpu
    run "exercise/$(kernel_of "$(solution_of "$1")")"
}

is_judged_rightly() {
    run_on_model "$1"
    if [[ $1 == */wrong/* ]]; then
        expect_failed
    else
        expect_passed 'the CPU model'
    fi
    expect_listed_words "$1" model
}

# with_edited_spec SED_SCRIPT: the right histogram, under a spec with that edit.
with_edited_spec() {
    rm -rf solutions
    cp -r "$KIT/tests/kernels/data/solutions" .
    sed -i "$1" solutions/52-histogram/spec.cu
    run_on_model "$PWD/solutions/52-histogram/right/atomics.cu"
}

# refuses SED_SCRIPT PATTERN
refuses() {
    with_edited_spec "$1"
    expect_status 2
    expect_line "^FAILED spec.cu$2"
    expect_no_output PASSED
}

test_an_output_that_nothing_is_expected_of_is_the_specs_fault() {
    refuses '/t.call/i t.output<int>("more", 1);' ':9: nothing says what to expect of more$'
    refuses '/t.expect/d' ':8: nothing says what to expect of bins$'
}

test_calls_in_the_wrong_order_are_named_by_their_line() {
    refuses '/t.expect/a t.input<int>("late", 1, whole(0, 1));' ':17: every array must be made before'
    refuses '/t.expect/a t.baseline("late", [] {});' ':17: a baseline must come before'
}

test_a_reference_that_reads_past_an_array_is_the_specs_fault() {
    refuses 's/i < n;/i <= n;/' ': at n = 1 it reads x\[1\], but x has 1 element$'
}

test_an_empty_range_is_the_specs_fault() {
    refuses 's/whole(0, 255)/whole(0, n - 2)/' ': at n = 1 there is no number from 0 to -1$'
}

test_an_answer_that_zeros_give_too_does_not_count_against_the_kernel() {
    with_edited_spec 's/whole(0, 255)/whole(0, 0)/'
    expect_passed 'the CPU model'
}

test_a_spec_that_does_not_compile_or_call_the_function_builds_nothing() {
    run with_edited_spec 's/t.moves/t.move/'
    expect_line 'spec.cu:10:[0-9]+: error: '
    run with_edited_spec 's/histogram(/other(/'
    expect_line 'spec.cu:1: error: a spec must declare and call one function named histogram'
}

test_a_kernels_own_flags_reach_its_file_and_not_the_spec() {
    sed 's/256>>>/THREADS>>>/' "$KIT/tests/kernels/data/solutions/52-histogram/right/atomics.cu" >own.cu
    lay_kernel "$KIT" "$KIT/tests/kernels/data/solutions/52-histogram" own.cu exercise
    make -C exercise BACKEND=cpu histogram_FLAGS='-DTHREADS=256 -DTrial=no -lm'
    run exercise/histogram
    expect_passed 'the CPU model'
}

for_each_kernel is_judged_rightly "$KIT"/tests/kernels/data/solutions/*/{right,wrong}/*.cu
CASE_RUNNER=start_case run_tests
