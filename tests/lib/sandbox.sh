# shellcheck shell=bash
# For tests that need a real Slurm. Source it after test.sh.
# A file that needs accounting says `export SANDBOX_ACCOUNTING=yes`, or has a sacctmgr line in its layout.

SANDBOX=$SCRATCH/sandbox

stop_sandbox() {
    [[ ! -f $SANDBOX/env.sh ]] || "$KIT/src/sandbox/sandbox" stop "$SANDBOX" >/dev/null
}
at_exit stop_sandbox

# start_sandbox DIR: starts one, or skips the case where something that it needs is not installed.
start_sandbox() {
    local said started=0
    said=$("$KIT/src/sandbox/sandbox" start "$1" 2>&1) || started=$?
    [[ $said != *"is not installed"* ]] || skip "needs more for a sandbox: ${said%%$'\n'*}"
    ((started == 0)) || fail "$said"
}

# Enters the test file's sandbox, which the first case to ask for it starts.
need_sandbox() {
    [[ -f $SANDBOX/env.sh ]] || start_sandbox "$SANDBOX"
    . "$SANDBOX/env.sh"
}

# job_state ID: Slurm's word for it; for an array, each different one.
job_state() {
    squeue --noheader --states=all --jobs="$1" --format=%T | sort -u | paste -sd ' '
}

# eventually COMMAND...: waits until it succeeds. The limit is only for a test that has gone wrong.
eventually() {
    local deadline=$((SECONDS + ${TEST_PATIENCE:-600}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.2
    done
}

job_has_ended() { [[ ! $(job_state "$1") =~ PENDING|CONFIGURING|RUNNING|COMPLETING ]]; }

# sbatch_and_wait ARGUMENT...: submits a job, sets $job to its id, and waits for its end.
sbatch_and_wait() {
    job=$(sbatch --parsable "$@")
    eventually job_has_ended "$job"
}
