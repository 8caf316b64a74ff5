#!/bin/bash
# What is particular to the programs of exercises 01 to 04: bad input, and checks that can fail.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"

ln -s "$KIT" "$SCRATCH/kit"

# copy_exercise NN: its files, in the current folder, set to build there.
copy_exercise() {
    find -L "$KIT/exercises/$1"-* -maxdepth 1 -type f -exec cp -t . {} +
    sed -i 's|^include .*|KIT := ../kit\ninclude ../kit/mk/exercise.mk|' Makefile
}

# plant FILE OLD NEW: a mistake, which must really be made.
plant() {
    local text
    text=$(<"$1")
    [[ $text == *"$2"* ]] || fail "$1 no longer has: $2"
    echo "${text/"$2"/"$3"}" >"$1"
}

# expect_refusal STATUS WORDS COMMAND...
expect_refusal() {
    run "${@:3}"
    expect_status "$1"
    expect_output "$2"
    expect_no_output PASSED
    expect_no_output Traceback
}

test_vector_add_builds_alone_and_says_what_is_wrong() {
    need_nvcc
    cp "$KIT/exercises/03-compile/vector_add.cu" .
    "${NVCC:-nvcc}" -o vector_add vector_add.cu
    for word in 0 -1 1e3 many '' 99999999999999999999; do
        expect_refusal 2 usage: ./vector_add "$word"
        expect_refusal 2 usage: ./vector_add 256 "$word"
    done
    expect_refusal 1 "a job that asks" env CUDA_VISIBLE_DEVICES= ./vector_add
}

test_vector_add_handles_every_remainder_and_prints_no_speed_on_the_model() {
    copy_exercise 03
    make BACKEND=cpu
    for length in 1 2 3 4 127 129; do
        run ./vector_add 32 "$length"
        expect_status 0
        expect_line "^PASSED all $length sums"
        expect_line '^SKIPPED timing wide'
        expect_no_output GB/s
    done
}

test_vector_add_catches_a_swapped_pair() {
    copy_exercise 03
    plant vector_add.cu 'x.z + y.z' 'x.z + y.w'
    make BACKEND=cpu
    expect_refusal 1 'FAILED wide: element 2 ' ./vector_add 32 100
}

test_gpu_check_catches_a_wrong_kernel() {
    copy_exercise 01
    plant gpu_check.cu 'threadIdx.x * threadIdx.x' 'threadIdx.x + threadIdx.x'
    make BACKEND=cpu
    expect_refusal 1 'FAILED thread 1 wrote 2, not 1' ./gpu_check
}

test_the_pipeline_fails_without_its_data() {
    copy_exercise 04
    make BACKEND=cpu find_primes count_twins
    expect_refusal 1 'run find_primes first' ./count_twins
    mkdir primes.bin
    expect_refusal 1 'cannot write primes.bin' ./find_primes
    rmdir primes.bin
    ./find_primes
    truncate -s -1 primes.bin
    expect_refusal 1 'cut short' ./count_twins
    truncate -s 0 primes.bin
    truncate -s 40000 primes.bin
    expect_refusal 1 'there should be 1224' ./count_twins
}

test_estimate_pi_needs_a_seed_and_uses_it() {
    copy_exercise 04
    make BACKEND=cpu estimate_pi
    for word in '' one -1 1.5; do expect_refusal 2 usage: ./estimate_pi "$word"; done
    expect_equal "$(for seed in 1 2 1; do ./estimate_pi "$seed"; done |
        grep -o '[0-9]* of' | sort -u | wc -l)" 2
}

# expect_bad_options_refused WORDS COMMAND...
expect_bad_options_refused() {
    local options
    for options in '--n' '--n 0' '--n 8k' '--n 512 1000001' '--repeats 0' '--repeats 101' 512; do
        # shellcheck disable=SC2086 # several words
        expect_refusal 2 "$@" $options
    done
}

test_matmul_timing_refuses_bad_options_and_no_gpu() {
    need_nvcc
    copy_exercise 02
    make CACHE="$KIT/build/cache"
    expect_bad_options_refused 'The options are --n' ./matmul_timing
    expect_refusal 1 "a job that asks" env CUDA_VISIBLE_DEVICES= ./matmul_timing
}

test_matmul_timing_at_awkward_and_impossible_sizes() {
    need_gpu
    copy_exercise 02
    make CACHE="$KIT/build/cache"
    run ./matmul_timing --n 1 7 515 --repeats 1
    expect_status 0
    expect_line '^515(, [0-9.]+){3}$'
    expect_refusal 1 'out of memory: n = 1000000 needs 11444091 MiB' ./matmul_timing --n 1000000
}

test_matmul_timing_catches_swapped_operands() {
    need_gpu
    copy_exercise 02
    plant matmul.cuh 'device.b, n, device.a' 'device.a, n, device.b'
    make
    expect_refusal 1 'FAILED matmul on the GPU' ./matmul_timing --n 64
}

test_sin_timing_at_awkward_sizes() {
    need_gpu
    copy_exercise 04
    make CACHE="$KIT/build/cache" sin_timing
    run ./sin_timing --n 1 7 515 --repeats 1
    expect_status 0
    expect_line 'sin +515 with copies'
}

# -S hides every installed package, so this is the same on every machine.
test_python_programs_without_their_packages() {
    need_tool python3
    copy_exercise 02
    cp "$KIT/exercises/04-own-code/sin_timing.py" .
    for pair in gpu_check.py:torch gpu_check_cupy.py:cupy sin_timing.py:torch; do
        expect_refusal 1 "cannot import ${pair#*:}" env BACKEND=gpu python3 -S "${pair%:*}"
        expect_output warpshop-env
        expect_refusal 0 "SKIPPED ${pair%:*}" env BACKEND=cpu python3 -S "${pair%:*}"
    done
    expect_bad_options_refused usage: "$(python3 -c 'import sys; print(sys.executable)')" -S gpu_check.py
}

test_pytorch_built_for_an_earlier_card_of_the_generation_is_no_warning() {
    need_tool python3
    copy_exercise 02
    run python3 -S -c 'from gpu_check import has_code_for as has
print([has(["sm_80", "sm_86", "sm_90"], *card) for card in [(8, 9), (9, 0), (12, 0), (7, 5)]])'
    expect_equal "$output" "[True, True, False, False]"
}

# python_checks PACKAGE PROGRAM
python_checks() {
    need_gpu
    python3 -c "import $1" || skip "needs a GPU and $1"
    copy_exercise 02
    expect_refusal 1 'no usable GPU' env CUDA_VISIBLE_DEVICES= python3 "$2"
    expect_refusal 1 'out of memory: n = 1000000' python3 "$2" --n 1 7 1000000
    expect_line 'matmul +7 with copies'
    plant comparison.py '(*self.gpu_inputs, out' '(*self.gpu_inputs[::-1], out'
    expect_refusal 1 'FAILED matmul on the GPU' python3 "$2" --n 64
}

start_case "PyTorch with no GPU, too large a size and a wrong result" python_checks torch gpu_check.py
start_case "CuPy with no GPU, too large a size and a wrong result" python_checks cupy gpu_check_cupy.py
CASE_RUNNER=start_case run_tests
