#!/bin/bash
# warpshop doctor on a cluster whose limits let sbatch take a job that can never start.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

export BACKEND=cpu SANDBOX_LAYOUT=$SCRATCH/layout
cat >"$SANDBOX_LAYOUT" <<'END'
node       one    lark:2
partition  teach  one  01:00:00  Default=YES

sacctmgr   add qos small MaxTRESPU=mem=4G
sacctmgr   add qos typed MaxTRESPU=gres/gpu:lark=0
sacctmgr   add qos brief MaxWall=2
sacctmgr   add qos two MaxSubmitJobsPerUser=2
sacctmgr   add qos cards MinTRES=gres/gpu=1
sacctmgr   add account broke GrpTRES=gres/gpu=0
sacctmgr   add account course
sacctmgr   add user $USER Account=course,broke DefaultAccount=broke QOS=normal,small,typed,brief,two,cards DefaultQOS=normal
END

# finds PATTERN LINE...: for want of its module it stops before its trial job, and leaves none on hold.
finds() {
    need_sandbox
    printf '%s\n' 'format = 1' 'partition = teach' 'gpu_request = --gres=gpu:lark:1' \
        'cuda_module = absent' "${@:2}" >ours.site
    run warpshop doctor --site ours.site
    expect_line "$1"
    expect_equal "$(squeue --noheader --states=PENDING)" ""
}

test_the_default_account_has_no_gpus() { finds '^FAILED account: .*account broke has GrpTRES=gres/gpu=0'; }
test_too_little_memory() { finds '^FAILED account: .*MaxTRESPU=mem=4096M' 'account = course' 'qos = small'; }
test_none_of_this_type() { finds '^FAILED account: .*gres/gpu:lark=0' 'account = course' 'qos = typed'; }
test_too_little_time() { finds '^FAILED account: .*allows 2 minutes' 'account = course' 'qos = brief'; }

test_too_few_places_for_the_array() {
    finds '^FAILED script 04-own-code/array.job: sbatch refuses' 'account = course' 'qos = two'
    expect_equal "$(grep -c '^FAILED script' <<<"$output")" 1
    expect_line '^PASSED limits: on the account course with the QOS two .*queued or running jobs 2'
}

test_jobs_with_no_gpu_under_a_qos_that_demands_one() {
    finds '^FAILED script 01-first-job/ours.sbatch \(no-gpu\): ' 'account = course' 'qos = cards'
    expect_line '^FAILED script 04-own-code/prepare.job: '
    finds '^PASSED scripts: ' 'account = course' 'qos = cards' 'gpu_required = yes'
}

run_tests
