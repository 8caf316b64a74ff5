#!/bin/bash
# Exercises 07 and 17, which each have a program beside the marked kernel.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"

enter() {
    warpshop init work --site local
    cd work/"$1"-* || exit
}

test_the_port_is_marked_from_the_start_of_17() {
    enter 17
    run warpshop check --cpu
    expect_equal "$(grep -m 1 '^FAILED' <<<"$output")" 'FAILED plate, on the CPU model'
    expect_line '^FAILED heat_step on the CPU model'
    cp "$KIT/solutions/17-stencil/plate.cu" .
    run warpshop check --cpu
    expect_line '^PASSED plate, on the CPU model'
    expect_line '^FAILED heat_step on the CPU model'
}

# not_the_kernels EXERCISE PROGRAM ABOUT: its job fails to build, and only that run is blamed.
not_the_kernels() {
    enter "$1"
    printf '%s\n' 'Job 1 on vm at noon' "$2.cu(9): error: expected a ;" \
        '== end of job, exit status 2 ==' >"$2-1.out"
    run warpshop check
    expect_equal "$(grep "^FAILED .*($2-1.out)" <<<"$output" | cut -d : -f 1)" "FAILED $3"
}

test_a_hello_that_does_not_build_is_not_blamed_on_saxpy() {
    not_the_kernels 07 hello 'hello world, from 3 blocks of 4 threads'
}

test_a_port_that_does_not_build_is_not_blamed_on_heat_step() {
    not_the_kernels 17 plate 'your port of the whole simulation'
}

run_tests
