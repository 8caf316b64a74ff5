#!/bin/bash
# The verdicts of `warpshop check --cpu` on wrong kernels, unusual right ones, and the ladders.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

# The GPU's tests have nvcc read these files. Here it reads those with the line `// needs: nvcc`.
check_on_model() {
    if grep -q '^// needs: nvcc' "$1"; then need_nvcc; else export NVCC=false; fi
    ! grep -q '^// needs: Thrust' "$1" || type -P nvcc >/dev/null || skip "needs a CUDA toolkit"
    ! grep -q '^// needs: GCC 12' "$1" || grep -q auto-var-init "$KIT/build/cpu/hook-flags" ||
        skip "needs GCC 12"
    check "$1" --cpu
}

is_left_to_a_gpu() {
    expect_status 77
    expect_line '^SKIPPED [a-z_]+ on the CPU model: needs a GPU because of'
}

fails() {
    check_on_model "$1"
    if grep -q '^// needs: gpu' "$1"; then
        is_left_to_a_gpu
    else
        expect_failed
        expect_line '^FAILED [a-z_]+ (on|for) the (CPU model|GPU)'
    fi
    expect_no_output "the fault may be in the exercise's spec.cu"
    expect_listed_words "$1" model
}

passes() {
    check_on_model "$1"
    if grep -qE '^// needs: (gpu|sm_[0-9]+a)' "$1"; then
        is_left_to_a_gpu
        return
    fi
    expect_passed 'the CPU model'
    expect_no_output 'GB/s'
    expect_no_output '| warpshop:'
    expect_listed_words "$1" model
}

is_skipped_with_no_toolkit() {
    NVCC=false WARPSHOP_THRUST=$PWD check "$1" --cpu
    is_left_to_a_gpu
    expect_output Thrust
}

# With this seed its first size is right by luck, and would be wrong with other inputs.
is_not_said_to_keep_state() {
    WARPSHOP_SEED=63150 check_on_model "$1"
    expect_failed
    expect_line 'hint: it is close, but short of FP32 precision'
}

for_each_kernel is_not_said_to_keep_state "$(sample 10/wrong/half_precision)"
mapfile -t WITH_THRUST < <(grep -l '^// needs: Thrust' "${WRONG[@]}")
for_each_kernel is_skipped_with_no_toolkit "${WITH_THRUST[@]}"
for_each_kernel fails "${WRONG[@]}"
for_each_kernel passes "${RIGHT[@]}" "${RUNGS[@]}"
