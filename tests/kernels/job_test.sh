#!/bin/bash
# `warpshop check --gpu` on a login node, which has no GPU and must submit a job.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"
# shellcheck source=tests/lib/sandbox.sh
source "$KIT/tests/lib/sandbox.sh"

export WARPSHOP_MOST_WORK=20000

enter_on_login_node() {
    need_sandbox
    hide nvidia-smi
    hide compute-sanitizer
    warpshop init "my copy" --site sandbox
    cd "my copy"/07-*
}

# With no GPU the sandbox sets BACKEND=cpu, and the job's verdict must then say so.
test_one_job_gives_the_verdict_and_names_where_it_ran() {
    enter_on_login_node
    cp "$(sample 07/right/own_names)" "try 1.cu"
    run warpshop check --gpu --file "try 1.cu"
    expect_line '^note: WARPSHOP_MOST_WORK left [0-9]+ sizes untried'
    expect_line '^So far so good: saxpy on the CPU model'
    expect_equal "$(grep -c '^Submitted batch job' <<<"$output")" 1
    if [[ ${BACKEND-} == cpu ]]; then
        expect_passed 'the CPU model'
    else
        expect_passed '.*\(sm_[0-9]+\)'
    fi
}

test_a_kernel_that_fails_on_the_model_takes_no_place_in_the_queue() {
    enter_on_login_node
    run warpshop check --gpu
    expect_status 1
    expect_line '^FAILED saxpy on the CPU model'
    expect_no_output 'Submitted batch job'
}

test_a_job_reuses_the_program_that_was_built_into_another_folder() {
    export WARPSHOP_CACHE=$PWD/cache
    local settings=(BACKEND=cpu)
    build_like_a_job "$(sample 07/right/own_names)" "${settings[@]}"
    for folder in build runs/7; do
        run make -C exercise "${settings[@]}" INTO=$folder
        expect_line '^saxpy is up to date$'
    done
    echo '// edited' >>exercise/saxpy.cu
    run make -C exercise "${settings[@]}" INTO=runs/8
    expect_line ' -o runs/8/saxpy$'
}

test_with_no_gpu_and_no_cluster_it_is_skipped_and_not_passed() {
    hide nvidia-smi
    WARPSHOP_SITE=local check "$(sample 07/right/own_names)" --gpu
    expect_status 77
    expect_line '^SKIPPED saxpy on a GPU: '
    expect_no_output PASSED
}

run_tests
