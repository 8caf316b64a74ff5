# shellcheck shell=bash disable=SC2154 # lib/ sets the variables
# For the sandbox's own tests.

# own_sandbox DIR: one that ends with the case.
own_sandbox() {
    own=$1
    trap 'warpshop sandbox stop "$own" || :' EXIT
    start_sandbox "$own"
}

# run_job 'COMMANDS' [OPTION]...: a login-shell job, whose output is then in $output.
run_job() {
    printf '#!/bin/bash -l\n%s\n' "$1" >job.sh
    sbatch_and_wait --output=job.out "${@:2}" job.sh
    run cat job.out
}

# The processes whose working folder or environment ties them to a folder.
processes_of() {
    local process
    for process in /proc/[0-9]*; do
        if [[ $process/cwd -ef $1 || $process/cwd -ef $1/private/database ]] ||
            grep -qszxF "WARPSHOP_SANDBOX_JOB=$1" "$process/environ"; then
            echo "${process#/proc/}"
        fi
    done
}
