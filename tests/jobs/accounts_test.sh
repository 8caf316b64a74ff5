#!/bin/bash
# `warpshop run` and `warpshop usage` on a cluster that keeps accounts and enforces limits.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

export SANDBOX_LAYOUT=$SCRATCH/layout
cat >"$SANDBOX_LAYOUT" <<'LAYOUT'
node       n1      ada:2
node       n2
partition  main    n1  01:00:00  Default=YES
partition  whole   n2  01:00:00
partition  roomy   n1  01:00:00  QOS=roomy

sacctmgr   add qos roomy MaxTRESPU=mem=8G
sacctmgr   add qos small MaxTRESPU=mem=4G,cpu=8
sacctmgr   add qos typed MaxTRESPU=gres/gpu:ada=0
sacctmgr   add qos shut GrpJobs=0
sacctmgr   add account school GrpTRES=gres/gpu=0
sacctmgr   add account course Parent=school
sacctmgr   add account lab
sacctmgr   add user $USER Account=lab,course DefaultAccount=lab QOS=normal,small,typed,shut DefaultQOS=normal
LAYOUT

submitted_job() { sed -n 's/^Submitted batch job //p' <<<"$output" | tail -n 1; }

# never_starts OPTIONS WHY
never_starts() {
    need_sandbox
    printf '#!/bin/bash\n#SBATCH --time=5 %s\ntrue\n' "$1" >my.job
    run warpshop run my.job
    expect_status 1
    expect_line "^job [0-9]+: error: .*$2"
    expect_output "would never start, so it has been cancelled"
    expect_equal "$(job_state "$(submitted_job)")" CANCELLED
}

# The partition's limit of 8G is the one in force, and two jobs of 5G take turns under it.
test_waits_its_turn_under_a_limit_that_it_fits() {
    need_sandbox
    printf '%s\n' '#!/bin/bash' '#SBATCH --time=5 -p roomy --qos=small --mem=5G' \
        'until [ -f go ]; do sleep 0.2; done' >my.job
    sbatch my.job
    warpshop run my.job >said 2>&1 &
    eventually grep -q QOSMaxMemoryPerUser said
    touch go
    wait "$!" || fail "$(<said)"
    grep 'note: .*QOSMaxMemoryPerUser' said
}

# The cases run side by side, so none of them may be the one to start the sandbox.
"$KIT/src/sandbox/sandbox" start "$SANDBOX" &>/dev/null
while IFS='|' read -r name options why; do
    start_case "cancels a job that is over $name" never_starts "$options" "$why"
done <<'CASES'
a user's memory|--qos=small --mem=5G|mem=5120M, and the QOS small has MaxTRESPU=mem=4096M
a user's CPUs, by taking a node|--qos=small -p whole --mem=1G --exclusive|cpu=32, .*cpu=8
its type of GPU|--qos=typed --gres=gpu:ada:1|MaxTRESPU=gres/gpu:ada=0
a group's jobs|--qos=shut|the QOS shut has GrpJobs=0
the GPUs of an account above its own|--account=course --gres=gpu:1|account school has GrpTRES=gres/gpu=0
CASES
CASE_RUNNER=start_case run_tests
