#!/bin/bash
# The workshop and exercise 15 on three unlike clusters, each with the site file that was drafted there.
# They run on the CPU model, which leaves some steps unproven. SLOW_TESTS=yes uses a GPU for them.
. "$KIT/tests/lib/test.sh"
. "$KIT/tests/lib/sandbox.sh"

if [[ -z ${SLOW_TESTS-} ]] || ! have_gpu || ! command -v "${NVCC:-nvcc}" >/dev/null; then
    export BACKEND=cpu
fi

# type_from LESSON PATTERN: runs the lesson's one command that matches, and waits for its job.
type_from() {
    local line
    line=$(grep -E -- "^$2" "$1/README.md")
    run bash -c "cd $1 && $line"
    expect_status 0
    [[ $line != sbatch* ]] || { job=${output##* } && eventually job_has_ended "$job"; }
}

run_all() {
    local name names
    mapfile -t names < <(sed -n 's/^\[run \(.*\)\]$/\1/p' "$KIT/solutions/$1/key.txt")
    for name in "${names[@]}"; do
        [[ $name != sweep || -n ${SLOW_TESTS-} ]] || continue
        # These start Python, which takes long, and ask no more of a site than the rest.
        ! sed -n "/^\[run $name\]/,/^\[/p" "$KIT/solutions/$1/key.txt" | grep -q '^needs.*python:' || continue
        run warpshop run "$1" "$name"
        ((status == 0)) || expect_line '^SKIPPED .*: needs a GPU'
    done
}

# No step may fail, but for questions on figures that the worked answers have from another machine.
expect_marks() {
    local figures
    figures=$(awk '/^\[/ { name = $2 } /^find/ { sub(/]/, "", name); printf "%s|", name }' "$KIT/solutions/$1/key.txt")
    run warpshop check "$1"
    expect_line "^(PASSED|FAILED|SKIPPED) $1"
    ! grep '^FAILED' <<<"$output" | grep -vE "^FAILED ($figures$1)\b" || fail "a step of $1 fails"
}

# completes LAYOUT EXPECTED-LINE [SED-SCRIPT]: the script is what an instructor changes in the draft.
completes() {
    local exercise exercises=(01-first-job 02-python 03-compile 04-own-code 15-multi-gpu)
    SANDBOX=$PWD/sandbox
    trap stop_sandbox EXIT
    SANDBOX_LAYOUT=$KIT/tests/jobs/data/sites/$1.layout need_sandbox
    warpshop site detect | sed "${3-}" | tee ours.site
    grep -x -- "$2" ours.site
    [[ ${BACKEND-} == cpu ]] || wait_for_gpu
    run warpshop doctor --site ours.site --skip ncu,nsys,cuda-gdb,compute-sanitizer,torch,cupy
    expect_line '^PASSED scripts: '
    expect_line '^PASSED kernel: '

    warpshop init work --site ours.site
    "$KIT/tools/solve" work
    cd work
    for exercise in "${exercises[@]}"; do
        run_all "$exercise"
    done
    type_from 01-first-job 'sbatch --(gres=none|gpus[a-z-]*=0)'
    grep '^CUDA_VISIBLE_DEVICES is unset' 01-first-job/*-"$job".out
    type_from 15-multi-gpu 'sbatch .*[:=]2 '
    expect_equal "$(job_state "$job")" COMPLETED
    [[ $1 != accounted ]] || { type_from 04-own-code 'sacct ' && expect_line 'COMPLETED'; }
    for exercise in "${exercises[@]}"; do
        expect_marks "$exercise"
    done
}

start_case "typed --gres in a hidden partition" completes typed 'gpu_request = --gres=gpu:kestrel:1'
start_case "--gpus with a constraint and no partition" completes featured 'constraint = l40s' \
    '/^\(cpu_\)\?partition/d; s/--gres=gpu:1/--gpus=1/'
start_case "an account and a QOS under Tcl Modules" completes accounted 'qos = cards'
