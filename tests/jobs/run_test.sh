#!/bin/bash
# `warpshop run`, on a toy course whose one exercise needs only gcc.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

toy_kit=$SCRATCH/kit
cp -r "$KIT/tests/jobs/data/kit" "$toy_kit"
cp "$WARPSHOP" "$toy_kit/warpshop"
ln -s "$KIT"/{mk,src,jobs,build,Makefile} "$toy_kit/"
WARPSHOP=$toy_kit/warpshop

# enter SITE: goes into the toy exercise of a new working copy.
enter() {
    if [[ $1 == sandbox ]]; then need_sandbox; fi
    export BACKEND=cpu
    warpshop init "my copy" --site "$1"
    cd "my copy/01-toy"
}

# in_background ARGUMENT...: starts `warpshop run` as from a terminal, where it hears Ctrl-C.
in_background() {
    : >said # at once, or an earlier run's words could be taken for this one's
    set -m
    "$WARPSHOP" run "$@" >said 2>&1 &
    watcher=$!
    set +m
}

await_watcher() {
    status=0
    wait "$watcher" || status=$?
    output=$(<said)
    echo "$output"
}

has_said() { grep -q "$1" said; }
submitted_job() { sed -n 's/^Submitted batch job //p' <<<"$output" | tail -n 1; }
jobs_from_here() { squeue --noheader --states=all --format=%Z | grep -cxF "$PWD" || :; }

test_builds_submits_follows_and_records() {
    enter sandbox
    run warpshop run
    expect_status 0
    expect_line '^\$ make INTO=build$'
    expect_line '^\$ sbatch sandbox.sbatch$'
    expect_line '^toy is up to date$'
    expect_line '^PASSED 01-toy, run main: job [0-9]+ \(toy-[0-9]+\.out\)'
    grep -x 'runs = 1' ../.warpshop/progress
}

test_explains_a_failure_and_keeps_its_escapes_off_the_terminal() {
    enter sandbox
    touch fail
    run warpshop run 1
    expect_status 1
    expect_line '^toy-[0-9]+\.out:[0-9]+: error: .*memory'
    expect_line '^FAILED 01-toy, run main: .* exit status 1'
    expect_no_output $'\033'
}

test_lets_through_a_failure_that_the_lesson_asks_for() {
    enter sandbox
    run warpshop run doomed
    expect_status 0
    expect_line '^PASSED .*failed, as the lesson expects'
}

test_submits_nothing_that_lint_or_the_build_would_stop() {
    enter sandbox
    cp sandbox.sbatch right
    echo '#SBATCH --time=1' >>sandbox.sbatch
    run warpshop run
    expect_status 1
    expect_line '^sandbox.sbatch:15: error: .*\[directive-after-command\]'
    cp right sandbox.sbatch
    echo 'this is not C' >>toy.c
    run warpshop run
    expect_status 1
    expect_line '^FAILED .*the build failed'
    expect_equal "$(jobs_from_here)" 0
}

test_names_a_missing_module() {
    enter sandbox
    sed 's|CUDA/12.9.1|CUDA/0.1|' "$KIT/jobs/sites/sandbox.site" >other.site
    sed -i 's|CUDA/12.9.1|CUDA/0.1|' sandbox.sbatch
    run warpshop run --site other.site
    expect_status 1
    expect_line 'error: .*module'
    expect_equal "$(jobs_from_here)" 0
}

test_skips_by_name_what_cannot_run_here() {
    enter local
    local case
    for case in "real|a GPU" "python|the Python package no_such_package" "tool|no-such-program"; do
        run warpshop run "${case%|*}"
        expect_status 77
        expect_line "^SKIPPED .*needs ${case#*|}"
        expect_line '^  next: '
    done
}

test_ctrl_c_says_what_became_of_the_job_and_run_attaches_again() {
    enter sandbox
    touch hold
    in_background
    eventually has_said "toy has begun"
    kill -INT -- "-$watcher"
    await_watcher
    job=$(submitted_job)
    expect_status 130
    expect_output "Job $job is still running"
    expect_output "scancel $job"

    in_background
    eventually has_said "toy has begun"
    rm hold
    await_watcher
    expect_status 0
    expect_output "Job $job, from sandbox.sbatch, is in the queue already"
    expect_equal "$(jobs_from_here)" 1
}

test_says_why_it_waits_and_notices_a_cancellation() {
    enter sandbox
    in_background held
    eventually has_said "fix:"
    output=$(<said) && job=$(submitted_job)
    run warpshop run # another run of the same script is not mistaken for it
    expect_status 0
    scancel "$job"
    await_watcher
    expect_status 1
    expect_line '[Hh]eld|hold.*\['
    expect_line "^FAILED .*job $job ended as CANCELLED"
}

test_withdraws_a_job_that_would_never_start() {
    enter sandbox
    run warpshop run never
    expect_status 1
    expect_output "would never start, so it has been cancelled"
    expect_equal "$(job_state "$(submitted_job)")" CANCELLED
}

test_explains_a_refusal_by_sbatch() {
    enter sandbox
    run warpshop run refused
    expect_status 1
    expect_line '^sbatch:.* error: .*\[[a-z-]+\]$'
    expect_line '^FAILED .*sbatch did not take'
}

test_a_verdict_belongs_to_the_source_that_was_built() {
    enter sandbox
    touch hold
    in_background
    eventually has_said "toy has begun"
    echo '/* edited */' >>toy.c
    rm hold
    await_watcher
    expect_status 1
    expect_output "ran an earlier toy.c"
}

test_waits_for_output_that_a_file_system_holds_back() {
    enter sandbox
    sed -i 's/^trap .*/exec >late # the test delivers it, with its "== end of job" line/' sandbox.sbatch
    in_background
    eventually has_said "not all of its output is there yet"
    output=$(<said)
    { cat late && echo "== end of job, exit status 0 =="; } >>"toy-$(submitted_job).out"
    await_watcher
    expect_status 0
    expect_line '^PASSED toy$'
}

follows_each_task_of_an_array() {
    enter "$1"
    run warpshop run array
    expect_status 0
    expect_equal "$(sed -n 's/^SLURM_ARRAY_TASK_ID is //p' <<<"$output" | xargs)" "1 3 5"
    expect_line '^PASSED .*toy-[0-9]+_1\.out.* the other 2 of its array'
}
test_follows_each_task_of_an_array() { follows_each_task_of_an_array sandbox; }
test_runs_each_task_of_an_array_without_slurm() { follows_each_task_of_an_array local; }

runs_a_dependency_first() {
    enter "$1"
    run warpshop run second
    expect_status 0
    job=$(sed -n 's/^PASSED 01-toy, run main: job \([0-9]*\).*/\1/p' <<<"$output")
    expect_line "^SLURM_JOB_DEPENDENCY is afterok:$job$"
    touch fail
    run warpshop run second
    expect_status 1
    expect_no_output "SLURM_JOB_DEPENDENCY"
}
test_runs_a_dependency_first_without_slurm() { runs_a_dependency_first local; }
test_runs_a_dependency_first_and_leaves_no_job_waiting_for_a_failure() {
    runs_a_dependency_first sandbox
    expect_equal "$(job_state "$(submitted_job)")" CANCELLED
}

test_runs_a_clusters_script_directly_where_there_is_no_slurm() {
    enter brighton
    run warpshop run
    expect_status 0
    expect_output "without Slurm or modules"
    run warpshop run
    [[ -s toy-1.out && -s toy-2.out ]]
}

test_ctrl_c_ends_a_script_that_runs_directly() {
    enter local
    touch hold
    in_background
    eventually has_said "toy has begun"
    kill -INT -- "-$watcher"
    await_watcher
    expect_status 130
    expect_output "The job was stopped"
    # A program that is still running cannot be opened for writing.
    eventually sh -c ': >>runs/1/toy'
}

test_never_falls_back_to_the_cpu_model_unasked() {
    enter local
    unset BACKEND
    run warpshop run
    if have_gpu; then
        expect_line '^PASSED .*lesson asks, without Slurm$'
    else
        expect_status 77
        expect_output "BACKEND=cpu warpshop run 01"
    fi
}

test_refuses_what_it_does_not_know() {
    enter local
    run warpshop run 99
    expect_status 2
    expect_output "there is no exercise '99'"
    run warpshop run 1 third
    expect_status 2
    expect_line '^  second +a job that waits for the first$'
    echo 'partition brighton' >bad.site
    run warpshop run --site bad.site
    expect_status 2
    expect_output "bad.site:1:"
    rm local.sbatch
    run warpshop run
    expect_status 2
    expect_output "puts back what is missing"
}

test_two_runs_at_once_submit_one_job() {
    enter sandbox
    touch hold
    warpshop run >first 2>&1 &
    first=$!
    in_background
    eventually has_said "toy has begun"
    eventually grep -q "toy has begun" first
    rm hold
    await_watcher
    wait "$first"
    expect_status 0
    expect_equal "$(jobs_from_here)" 1
}

test_a_build_that_the_machine_stops_is_skipped_and_not_recorded() {
    enter local
    WARPSHOP_CACHE=$PWD/cache run bash -c 'ulimit -f 4 && exec "$@"' - "$WARPSHOP" run
    expect_status 77
    expect_line '^SKIPPED .* this machine could not build it'
    expect_equal "$(grep -c standing ../.warpshop/progress)" 0
}

run_tests
