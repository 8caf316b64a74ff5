# shellcheck shell=bash
# Trying exercises' jobs, as its key lists them: solved they pass, and as starters they do not.
# They go through the sandbox where there is one, and the solutions use the GPU where there is one.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"
shopt -s nullglob

solved="$SCRATCH/solved copy" starters="$SCRATCH/starter copy"
if ! have_gpu || ! command -v "${NVCC:-nvcc}" >/dev/null; then
    export BACKEND=cpu
fi
# More GPU slots than usual, so that a few long jobs do not hold up the rest.
sed s/RTX:2/RTX:4/ "$KIT/src/sandbox/default.layout" >"$SCRATCH/layout"
site=local
if SANDBOX_LAYOUT=$SCRATCH/layout "$KIT/src/sandbox/sandbox" start "$SANDBOX" &>/dev/null; then
    . "$SANDBOX/env.sh" 2>/dev/null
    site=brighton
fi
unset WARPSHOP_SITE
{
    warpshop init "$starters" --site "$site" && warpshop init "$solved" --site "$site" &&
        "$KIT/tools/solve" "$solved"
} >"$SCRATCH/copies.log" 2>&1 || fail "$(<"$SCRATCH/copies.log")"

runs_of() { sed -n 's/^\[run \(.*\)\]$/\1/p' "$KIT/solutions/$1/key.txt"; }

# run_setting EXERCISE RUN KEY
run_setting() { sed -n "/^\[run $2\]/,/^\[/s/^$3 *= *//p" "$KIT/solutions/$1/key.txt"; }

# skip_as_told: ends the case for the reason in the output's last SKIPPED line.
skip_as_told() {
    local reason
    reason=$(grep '^SKIPPED' <<<"$output" | tail -n 1)
    reason=${reason#SKIPPED*: }
    [[ $reason != "needs Slurm"* ]] || skip "needs Slurm and Lmod"
    [[ $reason != ?*"needs a GPU"* ]] || skip "needs a GPU: $reason"
    skip "$reason"
}

# The build need not wait for the GPU.
build_and_wait() { [[ ${BACKEND-} == cpu ]] || { make -C "$solved/$1" INTO=build && wait_for_gpu; }; }

solution_passes() {
    build_and_wait "$1"
    run warpshop run "$solved/$1" "$2"
    ((status != 77)) || skip_as_told
    expect_status 0
    expect_line "^PASSED $1, run $2: "
    # What `run` has built, the job must not build again while it holds a GPU.
    [[ $2 != main ]] || ! grep -E ' -o runs/[0-9]+/[a-z_]+$' <<<"$output" || fail "the job compiled"
}

# The files that the solution changes. Job scripts count: some lessons have the student write one.
files_to_solve() {
    local file name
    for file in "$KIT/solutions/$1"/*; do
        name=${file##*/}
        [[ $name != README.md && $name != answers.txt && $name != *.sbatch ]] || continue
        if [[ -f $KIT/exercises/$1/$name ]] && ! cmp -s "$file" "$KIT/exercises/$1/$name"; then
            echo "$name"
        fi
    done
}

# a_run_fails EXERCISE CHANGED-FILE...: if none does, $skipped is the output of one that was skipped.
a_run_fails() {
    local name=$1 each
    shift
    skipped=
    make -C "$starters/$name" INTO=build || fail "the starter does not build"
    for each in $(runs_of "$name"); do
        # With no source to solve, only a run whose own script is unsolved can fail.
        [[ $* =~ \.(cu|cuh|c|h|cl|py)( |$) || " $* " == *" $(run_setting "$name" "$each" script) "* ]] ||
            continue
        run warpshop run "$starters/$name" "$each"
        ((status != 1)) || { expect_no_output "the build failed" && return; }
        [[ $status == 0 ]] || { expect_status 77 && skipped=$output; }
    done
    return 1
}

# The GPU is asked only where the CPU model finds no failure.
starter_does_not_pass() {
    BACKEND=cpu a_run_fails "$@" && return
    [[ ${BACKEND-} != cpu ]] && wait_for_gpu && a_run_fails "$@" && return
    [[ -n $skipped ]] || fail "every run passes before anything is solved"
    output=$skipped skip_as_told
}

# plain_sbatch EXERCISE SCRIPT: as a student would, with no warpshop. On the CPU model a job whose
# run needs a GPU must still end well, and say what it skipped.
plain_sbatch() {
    need_sandbox
    build_and_wait "$1"
    cd "$solved/$1"
    sbatch_and_wait "$KIT/exercises/$1/$2"
    run cat ./*-"$job".out
    expect_equal "$(job_state "$job")" COMPLETED
    expect_line '^== end of job, exit status 0 ==$'
    expect_line "^PASSED${BACKEND:+|^SKIPPED}"
    ! grep -q '^FAILED' <<<"$output" || fail "the job says FAILED"
}

# What is tried here is the staging of files, which needs no GPU.
through_the_stand_in() {
    BACKEND=cpu SANDBOX_JOB_NANNY=yes plain_sbatch "$1" gpu.sbatch
    expect_output "job-nanny (stand-in)"
}

is_profiled() { grep -qwE 'ncu|nsys|cuda-gdb' "$KIT/exercises/$1"/*.{job,sbatch}; }

# try_exercises yes|no: those that use a profiler or a debugger, or the rest.
try_exercises() {
    local key name names=() profiled first each unsolved
    for key in "$KIT"/solutions/*/key.txt; do
        name=$(basename "${key%/*}") profiled=no
        ! is_profiled "$name" || profiled=yes
        [[ $profiled != "$1" || ! $name =~ ${ONLY:-.} ]] || names+=("$name")
    done

    # First what compiles each exercise, so that no two cases compile the same program.
    declare -A runs_left
    for name in "${names[@]}"; do
        first=$(runs_of "$name" | head -n 1)
        # `warpshop run` types plain `sbatch brighton.sbatch`, unless it skips the run.
        if [[ ${BACKEND-} == cpu && $(run_setting "$name" "$first" needs) == *gpu* ]]; then
            start_case "$name: sbatch brighton.sbatch" plain_sbatch "$name" brighton.sbatch
            runs_left[$name]=$(runs_of "$name")
        else
            start_case "$name: the solution's run $first" solution_passes "$name" "$first"
            runs_left[$name]=$(runs_of "$name" | tail -n +2)
        fi
    done

    for name in "${names[@]}"; do
        for each in ${runs_left[$name]}; do
            start_case "$name: the solution's run $each" solution_passes "$name" "$each"
        done
        # Every script does without job-nanny by the same line, so the workshop's four are enough.
        [[ $name != 0[1-4]-* ]] || start_case "$name: sbatch gpu.sbatch" plain_sbatch "$name" gpu.sbatch
    done

    for name in "${names[@]}"; do
        mapfile -t unsolved < <(files_to_solve "$name")
        if ((${#unsolved[@]})); then
            start_case "$name: the starter builds and does not pass" \
                starter_does_not_pass "$name" "${unsolved[@]}"
        fi
        start_case "$name: sbatch gpu.sbatch on the CPU model, with the job-nanny stand-in" \
            through_the_stand_in "$name"
    done
}
