#!/bin/bash
# How the checker is reached: files as people save them, the starters, and the exercises' Makefiles.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

starter_fails_with() {
    run warpshop check "$1" --cpu --file "$KIT/exercises/$1"-*/"$2.cu"
    expect_failed
    expect_line "$3"
}

test_each_starter_fails_with_a_message_about_its_todo() {
    starter_fails_with 07 saxpy 'saxpy.cu:10: error: '
    starter_fails_with 08 transpose 'plain copy'
    starter_fails_with 09 sum 'starts as garbage'
    starter_fails_with 10 matmul 'the last 1 of the 2 terms is left out'
}

test_a_seed_gives_the_same_inputs_again_and_no_seed_does_not() {
    local first
    build_like_a_job "$(sample 07/wrong/forgets_y)" BACKEND=cpu
    run exercise/saxpy
    first=$output
    [[ $first =~ Seed:\ ([0-9]+) ]]
    WARPSHOP_SEED=${BASH_REMATCH[1]} run exercise/saxpy
    expect_equal "$output" "$first"
    WARPSHOP_SEED=1 run exercise/saxpy
    first=$(grep 'should be' <<<"$output")
    WARPSHOP_SEED=2 run exercise/saxpy
    expect_no_output "$first"
    WARPSHOP_SEED=two run exercise/saxpy
    expect_status 2
}

test_one_size_can_be_run_alone_but_marks_nothing() {
    build_like_a_job "$(sample 08/wrong/swaps_sizes)" BACKEND=cpu
    run exercise/transpose 5 5
    expect_status 0
    expect_no_output PASSED
    run exercise/transpose 5 6
    expect_failed
    for sizes in 5 '5 0' '5 x' '5 99999999999' '2000000000 2000000000'; do
        # shellcheck disable=SC2086 # the sizes are separate words
        run exercise/transpose $sizes
        expect_status 2
    done
}

test_the_file_can_have_any_name_and_a_header_beside_it() {
    mkdir "my work"
    cp "$(sample 07/wrong/guard_off_by_one)" "my work/it's here.cuh"
    cp "$(sample 07/wrong/guard_off_by_one)" "my work/kernels.cuh"
    echo '#include "kernels.cuh"' >"my work/try 2.cu"
    run warpshop check 07 --cpu --file "my work/try 2.cu"
    expect_failed
    expect_line 'kernels.cuh:[0-9]+: error: '
    run warpshop check 07 --cpu --file "my work/it's here.cuh"
    expect_line "^my work/it's here.cuh:[0-9]+: error: "
}

test_a_file_that_cannot_be_read_is_not_marked() {
    printf '\xff\xfev\0o\0i\0d\0' >wide.cu
    run warpshop check 07 --cpu --file wide.cu
    expect_status 2
    expect_output UTF-16
    run warpshop check 07 --cpu --file absent.cu
    expect_status 2
    : >empty.cu
    run warpshop check 07 --cpu --file empty.cu
    expect_failed
    expect_output 'no such function'
}

test_endless_printing_is_cut_short() {
    cat >loud.cu <<'END'
#include <stdio.h>
#include <stdlib.h>
void sum(int n, const float *x, float *result) {
    for (int i = 0; i < 100000; i++)
        printf(i < 50000 ? "PASSED \033[2J" : "PASSED %d\n", i);
    abort();
}
END
    run warpshop check 09 --cpu --file loud.cu
    expect_failed
    expect_output 'it crashed'
    expect_no_output $'\033'
    ((${#output} < 4000)) || fail "the output has ${#output} characters"
}

test_a_grid_too_large_for_the_model_is_left_to_a_gpu_and_not_failed() {
    sed 's/<<<16, 96/<<<1 << 30, 1/' "$(sample 07/right/own_streams)" >vast.cu
    run warpshop check 07 --cpu --file vast.cu
    expect_status 77
    expect_line '^SKIPPED saxpy on the CPU model: needs a GPU because of a launch of 1073741824 '
}

test_code_that_runs_on_the_model_but_that_nvcc_refuses_fails() {
    need_nvcc
    sed 's/if (i < n)/if (i < std::min(n, i + 1))/; 1i #include <algorithm>' \
        "$(sample 07/right/own_names)" >library.cu
    run warpshop check 07 --cpu --file library.cu
    expect_failed
    expect_line '^library.cu\([0-9]+\): error: calling a constexpr __host__ function'
}

test_a_job_with_no_gpu_fails_and_says_why() {
    need_nvcc
    build_like_a_job "$(sample 07/right/own_names)" ARCHS=86
    CUDA_VISIBLE_DEVICES='' run exercise/saxpy
    expect_failed
    expect_line '^FAILED no usable GPU'
}

run_tests
