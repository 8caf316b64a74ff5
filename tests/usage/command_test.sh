#!/bin/bash
# warpshop usage on a real Slurm that keeps accounts. nvidia-smi is a stand-in: gpu_test.sh has a real one.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

export SANDBOX_ACCOUNTING=yes

# samples ID USE MEMORY...: a sampler's file, with a sample for each pair.
samples() {
    local file=gpu-$1.csv second=10
    for (( ; $# > 2; second += 2)); do
        echo "2027/01/20 10:15:$second.120, 0, $2 %, $3 MiB, 46068 MiB" && shift 2
    done >"$file"
}

test_each_kind_of_gpu_use_is_named() {
    local verdict pairs
    while IFS='|' read -r verdict pairs; do
        read -ra pairs <<<"$pairs"
        samples 7 "${pairs[@]}"
        run env PATH=/nowhere "$WARPSHOP" usage 7
        expect_status 0
        expect_output "$verdict"
    done <<'END'
was never used|0 1 0 1 0 4
sat idle: the job held memory|0 1 0 520 0 520
sat idle in 3 of the 4 samples|0 1 0 1 0 520 100 520
mostly waited|9 520 12 520 0 520
was kept busy|0 1 100 520 98 520
too few samples|0 1 0 1
END
}

test_a_sampler_that_failed_gives_no_figure() {
    echo '2027/01/20 10:15:10.120, 0, [N/A], [Insufficient Permissions], 46068 MiB' >gpu-7.csv
    run env PATH=/nowhere "$WARPSHOP" usage 7
    expect_output 'GPU use is not known'
    expect_output '[N/A]'
    expect_no_output busy
}

test_bad_usage() {
    run warpshop usage slurm-7.out
    expect_status 2
    run env PATH=/nowhere "$WARPSHOP" usage 7
    expect_status 77
    need_sandbox
    run warpshop usage 987654
    expect_status 2
}

# Its start, with the limit, and its end reach the accounts in either order.
is_accounted() {
    [[ $(sacct -n -P -o State -j "$1" | sort -u) == COMPLETED && $(sacct -X -n -P -o Timelimit -j "$1") == *:* ]]
}

test_a_jobs_own_memory_cpu_and_samples_are_shown() {
    need_sandbox
    mkdir bin
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "$(date "+%%Y/%%m/%%d %%T"), 0, 90 %%, 900 MiB, 46068 MiB"\n' >bin/nvidia-smi
    chmod +x bin/nvidia-smi
    {
        printf '%s\n' '#!/bin/bash' '#SBATCH -p brighton --gres=gpu:1 -c 4 --mem=8G -t 30 --acctg-freq=1' "PATH=$PWD/bin:\$PATH"
        grep query-gpu "$KIT/jobs/templates/cuda.job"
        echo '{ head -c 200M /dev/zero; sleep 5; } | tail -n 1 >/dev/null; wait'
    } >my.job
    sbatch_and_wait my.job
    eventually is_accounted "$job"
    run warpshop usage "$job"
    expect_line '^  time +00:0.:.. +of 00:30:00 \([0-9]+%\)$'
    expect_line '^  memory +2[0-9][0-9] MB at most +of 8.0 GB \([23]%\)$'
    expect_line '^  CPUs +[01]\.[0-9] busy on average +of 4 '
    expect_line '^GPU 0: 90% busy on average'
    expect_line '^   80% \|#+$'
    expect_line '^#SBATCH --time=00:0[2-9]:00$'
}

test_without_samples_or_accounts_no_figure_is_made_up() {
    need_sandbox
    sbatch_and_wait -p brighton --gres=gpu:1 --mem=1G -t 5 --array=1-2 --wrap=true
    mkdir bin
    ln -s "$(type -P false)" bin/sacct
    PATH=$PWD/bin:$PATH run warpshop usage "$job"
    expect_status 0
    expect_output 'the most that any task used'
    expect_line '^  memory +not known +of 1.0 GB$'
    expect_line '^  CPUs +not known +of 1$'
    expect_output 'GPU use is not known'
    expect_no_output --mem
}

test_a_job_that_has_not_run_has_used_nothing() {
    need_sandbox
    job=$(sbatch --parsable --hold --array=1-3 --wrap=true)
    run warpshop usage "$job"
    expect_output 'has not run'
    scancel "$job"
    run warpshop usage "$job"
    expect_output 'is CANCELLED, and has not run'
    expect_no_output 4294967294
}

# The controller's answer is the one that it gives minutes after a job's end.
test_a_forgotten_job_is_found_through_sacct_from_any_folder() {
    need_sandbox
    mkdir -p bin work/logs
    printf '#!/bin/bash\n#SBATCH -t 9 -o logs/%%x-%%j.txt\necho "nvcc: command not found"\n' >work/fit.job
    cd work
    sbatch_and_wait fit.job
    cd ..
    eventually is_accounted "$job"
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$2" != job ] || { echo Invalid job id specified >&2; exit 1; }\nexec %s "$@"\n' \
        "$(command -v scontrol)" >bin/scontrol
    chmod +x bin/scontrol
    export PATH=$PWD/bin:$PATH SLURM_TIME_FORMAT=relative
    run warpshop usage "$job"
    expect_line '^  time .* of 00:09:00'
    run warpshop explain "$job"
    expect_line "work/logs/fit.job-$job.txt:1: error: .*\[nvcc-not-found\]$"
}

run_tests
