#!/bin/bash
# Failures and waits provoked in a real Slurm, and explained by job id.
# shellcheck source=tests/lib/test.sh
. "$KIT/tests/lib/test.sh"
# shellcheck source=tests/lib/sandbox.sh
. "$KIT/tests/lib/sandbox.sh"

# submit COMMANDS OPTION...: sets $job.
submit() {
    printf '#!/bin/bash -l\n%s\n' "$1" >job.sh
    job=$(sbatch --parsable --mem=10M "${@:2}" job.sh)
}

# expect_cause JOB SEVERITY ID
expect_cause() {
    run warpshop explain "$1"
    [[ $(head -n 1 <<<"$output") == *": $2: "*" [$3]" ]] || fail "expected $2 $3 first"
    expect_status "$([[ $2 == error ]] && echo 1 || echo 0)"
}

waits_for() { [[ $(squeue --noheader --states=PENDING --jobs="$1" --format=%r) == $2* ]]; }
is_running() { [[ $(job_state "$1") == *RUNNING* ]]; }

test_failed_jobs_are_explained_by_id() {
    need_sandbox
    local -A jobs
    local id
    submit 'module load CUDA/1.0 && true' && jobs[module-not-found]=$job
    submit 'srun ./absent' && jobs[file-not-found]=$job
    submit 'kill -SEGV $$' && jobs[segmentation-fault]=$job
    submit 'pyhton' --error=apart-%j.err && jobs[command-not-found]=$job
    submit 'true' --output=/proc/absent/%j.out && jobs[output-folder-missing]=$job
    submit 'echo the mesh has a hole; exit 3' && jobs[unknown]=$job
    for id in "${!jobs[@]}"; do
        eventually job_has_ended "${jobs[$id]}"
        expect_cause "${jobs[$id]}" error "$id"
    done
    run warpshop explain "${jobs[unknown]}"
    expect_output 'is FAILED, with exit status 3'
    expect_output '"the mesh has a hole"'
    run warpshop explain "${jobs[module-not-found]}"
    expect_output 'no such module as CUDA/1.0'
    run warpshop explain "${jobs[output-folder-missing]}"
    expect_output 'mkdir -p /proc/absent'
}

test_a_healthy_job_and_an_unheard_of_one() {
    need_sandbox
    submit 'echo max error: 0'
    eventually job_has_ended "$job"
    run warpshop explain "$job"
    expect_status 0
    expect_output 'No sign of a failure.'
    run warpshop explain 987654
    expect_status 2
    expect_output 'Slurm knows no job 987654'
}

test_the_failed_task_of_an_array_comes_first() {
    need_sandbox
    # shellcheck disable=SC2016
    submit '((SLURM_ARRAY_TASK_ID != 2)) || ./absent' --array=1-2
    eventually job_has_ended "$job"
    expect_cause "$job" error file-not-found
    expect_line "^[^ ]*slurm-${job}_2.out:1: "
    run warpshop explain "${job}_1"
    expect_status 0
}

test_waits_say_whether_the_job_will_start() {
    need_sandbox
    local running row reason severity id
    submit 'sleep 600' --partition=gpu --gres=gpu:A40:4 && running=$job
    eventually is_running "$running"
    scontrol create reservation=later starttime=now+1day duration=10 nodes=rtx01 users="$(id -un)"
    local rows=(
        "Resources note wait-resources --partition=gpu --gres=gpu:A40:1"
        "Priority note wait-priority --partition=gpu --gres=gpu:A40:1"
        "Reservation note wait-reservation --partition=brighton --reservation=later --time=1"
        "Dependency note wait-dependency --dependency=afterok:$running"
        "BeginTime note wait-begin-time --begin=now+1hour"
        "JobHeldUser warning wait-held-by-user --hold"
        "PartitionTimeLimit error wait-time-over-limit --partition=brighton --time=9:00:00"
    )
    local -A jobs
    for row in "${rows[@]}"; do
        read -ra row <<<"$row"
        submit true "${row[@]:3}" && jobs[${row[0]}]=$job
    done
    for row in "${rows[@]}"; do
        read -r reason severity id _ <<<"$row"
        eventually waits_for "${jobs[$reason]}" "$reason"
        expect_cause "${jobs[$reason]}" "$severity" "$id"
    done

    scancel "$running"
    eventually waits_for "${jobs[Dependency]}" DependencyNeverSatisfied
    expect_cause "${jobs[Dependency]}" error wait-dependency-failed
    expect_output 'it will never start'
    eventually job_has_ended "$running"
    expect_cause "$running" error cancelled
}

# Slurm 22.05 takes such a job, and later releases refuse it.
test_a_request_that_no_node_could_meet() {
    need_sandbox
    if submit true --cpus-per-task=999 2>refusal; then
        eventually waits_for "$job" PartitionConfig
        expect_cause "$job" error wait-request-impossible
    else
        expect_cause refusal error resources-unavailable
    fi
}

test_an_array_waits_at_its_limit() {
    need_sandbox
    submit 'sleep 600' --array=1-3%1
    eventually is_running "$job"
    eventually waits_for "$job" JobArrayTaskLimit
    expect_cause "$job" note wait-array-limit
    scancel "$job"
}

test_refusals_by_sbatch_are_explained() {
    need_sandbox
    local option id
    while read -r option id; do
        run warpshop explain - < <(sbatch "$option" --wrap=true 2>&1 || :)
        expect_line "^<stdin>:.*error: .*\[$id\]$"
    done <<'END'
--partition=absent invalid-partition
--gres=gpu:1:RTX invalid-gres
--mem=9000G resources-unavailable
--reservation=absent invalid-reservation
--dependency=afterwards:1 invalid-dependency
--array=1-x invalid-array
--time=soon invalid-option
--gpu-count=1 invalid-option
--gpus-per-task=1 invalid-option
END
}

# Slurm looks at time limits only twice a minute, so this is left out unless SLOW_TESTS is set.
time_out() {
    need_sandbox
    submit 'sleep 600' --time=1
    eventually job_has_ended "$job"
    expect_cause "$job" error time-limit
    expect_output 'is TIMEOUT'
}

test_a_job_that_asked_for_a_gpu_is_not_told_to_ask() {
    need_sandbox
    submit 'echo "nvidia-smi: command not found"; exit 127' --partition=brighton --gres=gpu:1
    eventually job_has_ended "$job"
    for subject in "$job" "slurm-$job.out"; do
        BACKEND='' expect_cause "$subject" error no-gpu-visible
        expect_output 'although the job asked for one'
        expect_no_output '#SBATCH'
        BACKEND=cpu expect_cause "$subject" error no-gpu-visible
        expect_output 'needs a real GPU'
        expect_no_output '#SBATCH'
    done
    submit 'echo "nvidia-smi: command not found"; exit 127'
    eventually job_has_ended "$job"
    expect_cause "$job" error no-gpu-visible
    expect_output '#SBATCH --gres'
}

run_tests
[[ -z ${SLOW_TESTS-} ]] || run_case "a real time limit" time_out
