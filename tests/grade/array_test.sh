#!/bin/bash
# `warpshop grade --gpu`. With no GPU the sandbox sets BACKEND=cpu, and the array then runs the model.
# shellcheck source=tests/grade/grade.sh
source "$KIT/tests/grade/grade.sh"
# shellcheck source=tests/lib/sandbox.sh
source "$KIT/tests/lib/sandbox.sh"

test_one_array_within_the_sites_limit_runs_what_the_model_has_not_failed() {
    need_isolation
    need_sandbox
    wait_for_gpu
    [[ ${BACKEND-} != cpu ]] || export NVCC=no-nvcc
    export ARCHS=86
    sed 's/^time_limit.*/time_limit = 00:05:00/' "$KIT/jobs/sites/sandbox.site" >short.site
    make_course course
    submit ann <"$SOLVED/saxpy.cu"
    submit bob <"$SOLVED/wrong/forgets_y.cu"
    run warpshop grade class --gpu --course course --site short.site
    expect_status 0
    expect_equal "$(grep -c '^Submitted batch job' <<<"$output")" 1
    expect_line '^\$ sbatch .*--array=0-0%2.? --time=5:00 '
    expect_line '^Ran kernel 1 of 1$'
    expect_row 'bob,07-first-kernel,0,22,graded,CPU model'
    if [[ ${BACKEND-} == cpu ]]; then
        expect_row 'ann,07-first-kernel,,22,not graded,CPU model,.*it was not timed'
        expect_feedback ann 'kernel saxpy: 10 of 10'
    else
        # Other tests may be using the GPU, and then a time must not count.
        expect_row 'ann,07-first-kernel,(12,22,graded,GPU,[0-9]|,22,not graded,GPU,,.*not timed)'
    fi
}

test_with_no_gpu_and_no_slurm_it_says_so_before_any_work() {
    need_isolation
    submit ann <"$SOLVED/saxpy.cu"
    NVCC=no-nvcc run warpshop grade class --gpu --site local
    expect_status 77
    expect_no_output 'Reading submissions'
}

run_tests
