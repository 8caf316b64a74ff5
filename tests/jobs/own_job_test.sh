#!/bin/bash
# `warpshop run FILE`, outside any working copy, on a cluster that is no known site.
# shellcheck disable=SC2016 # the jobs' own variables
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

export SANDBOX_LAYOUT=$SCRATCH/layout
cat >"$SANDBOX_LAYOUT" <<'LAYOUT'
node       n1     ada:2
partition  quick  n1  00:10:00  Default=YES
partition  long   n1  01:00:00
LAYOUT

# script LINE...: writes my.job.
script() { printf '%s\n' '#!/bin/bash' "$@" >my.job; }
submitted_job() { sed -n 's/^Submitted batch job //p' <<<"$output" | tail -n 1; }

enter() {
    need_sandbox
    unset WARPSHOP_SITE
    # A user's own defaults, any of which would spoil one of our calls.
    own_defaults=(env SLURM_TIME_FORMAT=relative SCANCEL_ACCOUNT=other SCANCEL_NAME=other
        SQUEUE_USERS=nobody SQUEUE_STATES=F SLURM_BITSTR_LEN=1)
}

follows_its_own_files_in_its_own_folder() {
    mkdir -p "work/my logs"
    script '#SBATCH -J fit -D work -o "my logs/%x.%4j.txt" -e fit.err' \
        'echo "in ${PWD##*/} with $# arguments: $2"' 'printf "10%%\r100%%\n" >&2'
    echo "an earlier job's" >work/fit.err
    touch -d yesterday work/fit.err
    run warpshop run "$@" my.job -- --rate 'a b'
    expect_status 0
    expect_line '^in work with 2 arguments: a b$'
    expect_line '^100%$'
    expect_no_output "earlier"
    expect_line '^PASSED my.job: job [0-9]+ ended with exit status 0'
    grep 'a b' "work/my logs"/fit.0???.txt
    grep 100 work/fit.err
}
test_follows_its_own_files_in_its_own_folder() {
    enter
    follows_its_own_files_in_its_own_folder
}
test_follows_its_own_files_without_slurm() { follows_its_own_files_in_its_own_folder --site local; }

test_runs_another_interpreter_without_slurm() {
    printf '%s\n' '#!/bin/sh -e' false 'echo went on' >my.job
    run warpshop run --site local my.job
    expect_status 1
    expect_line '^FAILED my.job: job 1 ended with exit status 1'
    expect_no_output "went on"
}

test_explains_the_first_task_that_failed_and_names_the_others() {
    enter
    script '#SBATCH --array=1-3 --error=%A_%a.err' 'echo "task $SLURM_ARRAY_TASK_ID"' \
        '((SLURM_ARRAY_TASK_ID == 1)) || no-such-program'
    run "${own_defaults[@]}" "$WARPSHOP" run my.job
    job=$(submitted_job)
    expect_status 1
    expect_equal "$(grep '^task' <<<"$output" | xargs)" "task 1 task 2 task 3"
    expect_line "^${job}_2.err:1: error: "
    expect_line "^FAILED my.job: job ${job}_2 ended with exit status 127; these failed: ${job}_2, ${job}_3$"
}

test_a_failure_that_the_script_went_past_is_no_pass() {
    enter
    script 'echo "CUDA error: out of memory"' 'echo finished'
    run warpshop run ./my.job
    expect_status 1
    expect_line '^FAILED .*its output shows a failure'
}

test_follows_a_job_that_prints_nothing_and_has_sbatch_do_the_same() {
    enter
    for option in --quiet --wait --output=/dev/null; do
        script "#SBATCH $option" 'exit 3'
        run warpshop run my.job
        expect_status 1
        expect_line '^FAILED my.job: job [0-9]+ ended with exit status 3$'
        expect_no_output "not all of its output"
    done
}

test_submits_no_script_with_a_mistake() {
    enter
    script '#SBATCH --time=1h30m' true
    run warpshop run my.job
    expect_status 1
    expect_line '^my.job:2: error: .*\[invalid-time\]'
    expect_no_output sbatch\ --
    run warpshop run other.job
    expect_status 2
    expect_output "other.job: No such file"
}

test_cancels_a_job_that_would_never_start() {
    enter
    sbatch_and_wait --wrap=false
    for option in "--time=30" "--time=2:00:00 --partition=quick,long" "--dependency=afterok:$job"; do
        script "#SBATCH $option" true
        run "${own_defaults[@]}" "$WARPSHOP" run my.job
        expect_status 1
        expect_output "would never start, so it has been cancelled"
        expect_equal "$(job_state "$(submitted_job)")" CANCELLED
    done
}

test_follows_the_same_job_again_and_shows_no_task_that_never_was() {
    enter
    script '#SBATCH --hold --array=1-2' true
    set -m
    "$WARPSHOP" run my.job -- 'a b' >first 2>&1 &
    set +m
    eventually grep -q fix: first
    kill -INT -- "-$!"
    wait "$!" || :
    output=$(<first) && job=$(submitted_job)
    expect_output "to follow it again: warpshop run my.job -- 'a b'"

    "${own_defaults[@]}" "$WARPSHOP" run my.job -- 'a b' >second 2>&1 &
    eventually grep -q fix: second
    scancel "${job}_1" "${job}_2"
    wait "$!" || :
    run cat second
    expect_output "Job $job, from the same script and arguments, is in the queue already"
    expect_line '^FAILED .* ended as CANCELLED'
    expect_no_output 4294967294
}

# The cases run side by side, so none of them may be the one to start the sandbox.
"$KIT/src/sandbox/sandbox" start "$SANDBOX" &>/dev/null
CASE_RUNNER=start_case run_tests
