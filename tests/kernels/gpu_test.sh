#!/bin/bash
# The same kernels on a real GPU. Starting a CUDA program and trying huge sizes are slow on a GPU that
# all the tests share, so each kernel gets only what its verdict needs. FULL=yes spares nothing.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

# The cases mostly wait for their turn on the GPU.
TEST_JOBS=$(nproc)
[[ -z ${FULL-} ]] || TEST_JOBS=4

# A file says what it needs with the lines `// needs: large sizes` and `// needs: compute-sanitizer`.
needs() { grep -qE "^// needs: ($1)" "$2"; }

# For these the model's word counts: it cannot run them, or it alone is sure to see their faults.
needs_whole_check() {
    [[ $1 == "$KIT"/solutions/* ]] || return 1
    needs gpu "$1" || { [[ $1 == */wrong/* ]] && ! grep -qE '^// (both|gpu): ' "$1"; }
}

run_like_a_job() {
    build_like_a_job "$1" ARCHS="$architectures" && "exercise/$(kernel_of "$(solution_of "$1")")"
}

# So that the cases find the spec in the cache, and do not all compile it at once.
build_solution() { build_like_a_job "$1/$(kernel_of "$1").cu" ARCHS="$architectures"; }

judge() {
    local card=${architectures%% *} needed
    ! needed=$(card_lacks "${card/./}" "$1") || skip "needs a GPU with $needed"
    [[ ${FULL-} ]] || needs 'large sizes' "$1" || export WARPSHOP_MOST_WORK=1100000
    [[ ${FULL-} ]] || needs compute-sanitizer "$1" || hide compute-sanitizer
    if needs_whole_check "$1"; then check "$1" --gpu; else run run_like_a_job "$1"; fi
    ! needs compute-sanitizer "$1" || [[ $output != *'so that check was not made'* ]] ||
        skip "needs a GPU on which compute-sanitizer runs"
    expect_listed_words "$1" gpu
}

fails() {
    judge "$1"
    ((status != 0)) || fail "it was not failed"
    expect_no_output PASSED
    expect_no_output 'no usable GPU'
}

passes() {
    judge "$1"
    expect_passed '.*\(sm_[0-9]+\)'
    ! needs 'large sizes' "$1" || expect_line '^Next rung'
    ! needs compute-sanitizer "$1" || expect_output 'clean under memcheck, racecheck, initcheck'
}

if ! have_gpu || ! command -v "${NVCC:-nvcc}" >/dev/null; then
    run_case "every kernel is judged rightly on a GPU" need_gpu
    exit
fi
architectures=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader | xargs)

while IFS= read -r solution; do
    start_case "the spec of ${solution##*/} builds" build_solution "$solution"
done < <(with_specs "$KIT")
wait_for_cases
wait_for_gpu

# The two kinds run side by side, the slowest first.
[[ ${FULL-} ]] || mapfile -t RUNGS < <(grep -l '^// needs: sm_' "${RUNGS[@]}")
(for_each_kernel passes "${RUNGS[@]}" "${RIGHT[@]}" "$KIT"/tests/kernels/data/*/*/right/*.cu; wait) &
rights=$!
(for_each_kernel fails "${WRONG[@]}" "$KIT"/tests/kernels/data/*/*/wrong/*.cu; wait) &
wait "$rights" $!
