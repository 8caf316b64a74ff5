#!/bin/bash
# The same programs on a real GPU, which keeps what the model's tests expect of them honest.
# Starting CUDA is slow on a GPU that all the tests share, so programs that leave it usable first
# run together in one process. One that does not do as expected there is then run alone.
source "$KIT/tests/lib/test.sh"
source "$KIT/tests/cpu/programs.sh"

TEST_JOBS=$(($(nproc) < 8 ? $(nproc) : 8))
COMPILE=("${NVCC:-nvcc}" -std=c++17 --extended-lambda -lineinfo -w)
TOOLS=(memcheck racecheck initcheck)

build() {
    "${COMPILE[@]}" -o program "$1"
    wait_for_gpu
}

# build_libraries FOLDER FILE...: makes NAME.cu.so of each in a new folder, and goes there.
build_libraries() {
    mkdir "$SCRATCH/$1" && cd "$SCRATCH/$1" || return
    gcc -o run_each "$DATA/run_each.c" -ldl
    printf '%s\0' "${@:2}" | xargs -0 -n 1 basename -z |
        xargs -0 -P "$TEST_JOBS" -I % "${COMPILE[@]}" -shared -Xcompiler -fPIC -o %.so "${2%/*}/%" &&
        wait_for_gpu
}

# sanitize TOOL COMMAND...
sanitize() { timeout 120 compute-sanitizer --tool "$1" --print-limit 1 --show-backtrace no "${@:2}"; }

# racecheck calls some hazards warnings, which do not change the exit status.
has_objection() { grep -qE 'SUMMARY: ([1-9]|.*\([1-9]|.*, [1-9])'; }

sanitizer_objects() {
    need_tool compute-sanitizer
    run sanitize "$1" ./program
    [[ $output != *'Device not supported'* ]] || skip "needs a GPU on which compute-sanitizer runs"
    expect_line 'SUMMARY: '
    has_objection <<<"$output"
}

prints_the_recorded_output() {
    cmp -s "${1%.cu}.out" "$SCRATCH/features/${1##*/}.so.txt" && return
    build "$1"
    timeout 120 ./program | diff "${1%.cu}.out" -
}

seen_by_the_listed_tool() {
    local listed error
    listed=$(expectation sanitizer "$1") error=$(expectation 'then' "$1")
    build "$1"
    if [[ $error ]]; then
        run timeout 120 ./program
        expect_output "$error"
    fi
    [[ $listed == 'not run'* ]] || sanitizer_objects "$listed" || fail "$listed does not see it"
}

was_clean_together() {
    local log=$SCRATCH/unseen/$1.log
    grep -q 'ran them all' "$log" && grep -q 'SUMMARY: ' "$log" && ! has_objection <"$log"
}

seen_by_no_tool() {
    local tool
    for tool in "${TOOLS[@]}"; do
        was_clean_together "$tool" && continue
        [[ -f program ]] || build "$1"
        ! sanitizer_objects "$tool" || fail "$tool sees this fault, but is not listed"
    done
}

check_features() {
    build_libraries features "$DATA"/features/*.cu && timeout 120 ./run_each ./*.so
    for_each_program prints_the_recorded_output "$DATA"/features/*.cu
    wait
}

check_unseen_faults() {
    local files tool
    mapfile -t files < <(grep -l '^// sanitizer: none' "$DATA"/faults/*.cu)
    build_libraries unseen "${files[@]}"
    for tool in "${TOOLS[@]}"; do
        sanitize "$tool" ./run_each ./*.so >"$tool.log" 2>&1 &
    done
    wait
    for_each_program seen_by_no_tool "${files[@]}"
    wait
}

check_seen_faults() {
    local files
    mapfile -t files < <(grep -lE '^// (sanitizer: [a-z]+check|then: )' "$DATA"/faults/*.cu)
    for_each_program seen_by_the_listed_tool "${files[@]}"
    wait
}

if ! have_gpu || ! command -v "${NVCC:-nvcc}" >/dev/null; then
    run_case "every program does the same on a GPU" need_gpu
    exit
fi
COMPILE+=(-arch="sm_$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | sed -n '1s/\.//p')")
check_features &
check_unseen_faults &
check_seen_faults &
wait
