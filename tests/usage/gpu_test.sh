#!/bin/bash
# The templates' sampler on a real GPU, which warpshop usage must find busy, idle or never used.
# Needs an idle GPU.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

# verdict_on COMMAND: of a job that runs it beside the sampler.
verdict_on() {
    { echo '#!/bin/bash' && grep query-gpu "$KIT/jobs/templates/cuda.job" && echo "$1"; } >my.job
    sbatch_and_wait --partition=brighton --gres=gpu:1 --time=5 my.job
    run warpshop usage "$job"
}

test_a_busy_job_is_told_from_an_idle_one() {
    have_gpu || skip "needs a GPU"
    need_nvcc
    need_sandbox
    "${NVCC:-nvcc}" -arch=native -o occupy "$KIT/tests/usage/data/occupy.cu"
    verdict_on 'sleep 6'
    expect_output 'was never used'
    verdict_on './occupy idle'
    expect_output 'sat idle'
    verdict_on './occupy busy'
    expect_output 'was kept busy'
}

run_tests
