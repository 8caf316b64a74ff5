#!/bin/bash
# Exercises 01 to 04 in a student's working copy.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"
# shellcheck source=../lib/sandbox.sh
. "$KIT/tests/lib/sandbox.sh"

# mark_own_script LINE...: the verdict on a gpu_test.job with right directives and those commands.
mark_own_script() {
    sed '/^echo "Job/,$d' "$KIT/solutions/01-first-job/gpu_test.job" >gpu_test.job
    printf '%s\n' "$@" nvidia-smi >>gpu_test.job
    run warpshop check
}

# shellcheck disable=SC2016 # the student's own text
test_a_script_must_run_its_commands_and_not_just_name_them() {
    warpshop init work --site brighton
    cd work/01-first-job
    mark_own_script 'echo $SLURM_JOBID; hostname; date' pwd 'echo "${SLURM_CPUS_ON_NODE}"'
    expect_line '^PASSED gpu_test.job'
    mark_own_script 'echo "$SLURM_JOB_ID on `hostname` at $( date ) in $PWD, $SLURM_CPUS_ON_NODE"'
    expect_line '^PASSED gpu_test.job'
    mark_own_script 'echo SLURM_JOB_ID' 'echo hostname' 'echo "date"' 'echo pwd SLURM_CPUS_ON_NODE'
    for nudge in "job's id" "node's name" 'the date' 'working directory' 'with a $ before'; do
        expect_output "$nudge"
    done
}

test_the_files_that_04_shares_with_02_reach_a_staged_job() {
    need_tool python3
    need_sandbox
    warpshop init work --site gpu
    rm -r work/02-python
    cd work/04-own-code
    BACKEND=cpu SANDBOX_JOB_NANNY=yes sbatch_and_wait sin_pytorch.job
    run cat "sin-pytorch-$job.out"
    expect_output 'job-nanny (stand-in)'
    expect_line '^SKIPPED sin_timing.py'
    expect_output 'exit status 0'
}

test_a_node_has_two_names_and_a_job_with_no_gpu_fails_on_the_model_too() {
    need_sandbox
    export BACKEND=cpu
    warpshop init work
    cd work/01-first-job
    sbatch_and_wait sandbox.sbatch
    for pair in "$(squeue --noheader --states=all --jobs="$job" --format=%N) PASSED" \
        "$(sed -n '1s/^Job [0-9]* on \([^ ]*\).*/\1/p' "first-job-$job.out") PASSED" 'rtx77 FAILED'; do
        echo "node = ${pair% *}" >answers.txt
        run warpshop check
        expect_line "^${pair#* } .*node = "
    done
    run warpshop run no-gpu
    expect_line '^FAILED Slurm gave this job no GPU'
    expect_line '^PASSED .* failed, as the lesson expects'
    SLURMD_NODENAME=cpu01 run warpshop check --cpu
    expect_line '^PASSED gpu_check, on the CPU model'
}

# task_output JOB_TASK SEED STATUS
task_output() {
    printf '%s\n' "Task ${1#*_}" "seed $2: 3 of 4 darts hit" 'PASSED the CPU counts the same hits' \
        "== end of job, exit status $3 ==" >"pi-$1.out"
}

expect_array() {
    run warpshop check
    expect_line "^$1 the array's tasks: $2"
}

test_an_array_passes_only_if_one_job_has_all_its_tasks_right() {
    warpshop init work --site brighton
    cd work/04-own-code
    cp "$KIT/solutions/04-own-code/array.job" .
    for task in 1 2 4; do task_output "9_$task" "$task" 0; done
    expect_array FAILED 'job 9 has no output from its task 3'
    task_output 8_3 3 0
    expect_array FAILED '.* no output from its task'
    task_output 9_3 3 1
    expect_array FAILED 'job 9_3 .* exit status 1'
    task_output 9_3 2 0
    expect_array FAILED "job 9 has two tasks .* 'seed 2'"
    echo 'Task 3' >pi-9_3.out
    expect_array SKIPPED 'the end of job 9_3'
    task_output 9_3 3 0
    expect_array PASSED 'job 9_1 .* the other 3'
    mv pi-9_1.out pi-9.out
    expect_array FAILED ''
}

test_an_array_whose_tasks_share_a_seed_fails_in_run_and_in_check() {
    export BACKEND=cpu
    warpshop init work --site local
    "$KIT/tools/solve" work
    cd work/04-own-code
    sed -i 's|^./estimate_pi .*|./estimate_pi 1|' array.job
    run warpshop run array
    expect_status 1
    expect_output "both say 'seed 1'"
    expect_array FAILED '.* the same work'
    expect_line '^FAILED array.job'
}

test_a_job_has_checksums_only_of_what_it_uses_and_run_shows_none() {
    warpshop init quiet --site local >/dev/null
    cd quiet/04-*
    BACKEND=cpu run warpshop run
    expect_line '^PASSED 04-own-code, run main'
    expect_no_output 'source:'
    expect_equal "$(awk '/^source: / { print $4 }' ./*.out | xargs)" 'Makefile copy_share.cu'
    run make -s INTO=python sources
    expect_line '^source: .* sin_timing.py$'
}

test_a_starters_verdict_is_its_error_and_little_else() {
    warpshop init quiet --site local >/dev/null
    cd quiet/07-*
    run warpshop check
    [[ $output == saxpy.cu:*': error: '* ]] || fail "the error does not come first"
    expect_line '^  to see it as a picture: warpshop show 07$'
    expect_equal "$(wc -l <<<"$output")" 5
}

run_tests
