#!/bin/bash
# What is particular to exercises 05, 06 and 14 to 16: each mistake that their lessons name is caught.
source "$(dirname "$0")/../lib/test.sh"
source "$(dirname "$0")/../lib/sandbox.sh"

# solved NN: the solved exercise, in the current folder, ready to build.
solved() {
    find -L "$KIT"/{exercises,solutions}/"$1"-* -maxdepth 1 -type f -exec cp -f -t . {} ';'
    ln -s "$KIT" kit
    sed -i 's|^include .*|KIT := kit\ninclude kit/mk/exercise.mk|' Makefile
}

# change FILE SED_SCRIPT, which must really change it.
change() {
    local before
    before=$(<"$1")
    sed -i "$2" "$1"
    [[ $(<"$1") != "$before" ]] || fail "'$2' does not change $1"
}

# model_mistake NN FILE SED_SCRIPT PROGRAM PATTERN
model_mistake() {
    solved "$1"
    change "$2" "$3"
    make BACKEND=cpu
    run "./$4"
    expect_status 1
    expect_line "$5"
    expect_no_output PASSED
}

test_the_cpu_side_of_the_races_is_threaded_and_vectorised() {
    solved 06
    printf '#include "cpu.h"\nint main(void) { return cpu_threads(); }\n' >threads.c
    gcc -O2 -fopenmp -save-temps=obj cpu.c threads.c -o threads
    run env OMP_NUM_THREADS=3 ./threads
    expect_status 3
    [[ $(uname -m) == x86_64 ]] || return 0
    for formula in stir fold spin square; do
        sed -n "/^repeat_$formula\.avx2.*:/,/\.size/p" ./*cpu.s >function.s
        grep -q 'vpmulld.*ymm' function.s || fail "repeat_$formula multiplies no AVX2 vectors"
    done
}

# library_mistake PROGRAM SED_SCRIPT WORDS
library_mistake() {
    need_gpu
    solved 14
    change "$1.cuh" "$2"
    make "$1"
    run "./$1"
    [[ $output != SKIPPED* ]] || skip "needs a GPU's toolkit to have the library"
    expect_status 1
    expect_line "^FAILED $3"
}

test_a_missing_library_is_skipped_by_name_and_the_rest_still_build() {
    need_nvcc
    solved 14
    make image rand image_HEADER=no_such_npp.h
    expect_equal "$(./image)" "SKIPPED image: no_such_npp.h is not installed here"
    run env CUDA_VISIBLE_DEVICES= ./rand
    expect_output "FAILED no usable GPU"
}

test_the_work_is_shared_among_one_to_four_model_devices() {
    solved 15
    make BACKEND=cpu
    for devices in 1 2 3 4; do
        run env WARPSHOP_CPU_DEVICES=$devices ./several
        expect_line "^PASSED .* up to $devices devices? of the CPU model"
    done
}

test_check_cpu_models_four_devices_so_that_each_todo_must_be_done() {
    warpshop init work --site local
    local file=15-multi-gpu/share.cuh divide='/^\/\/ h_values is pinned/'
    { sed "$divide,\$d" "$KIT/solutions/$file" && sed -n "$divide,\$p" "$KIT/exercises/$file"; } >"work/$file"
    WARPSHOP_CPU_DEVICES=1 run work/warpshop check 15 --cpu
    expect_line '^FAILED several, on the CPU model'
    cp "$KIT/solutions/$file" "work/$file"
    run work/warpshop check 15 --cpu
    expect_line '^PASSED several, on the CPU model'
}

test_check_cpu_does_not_fail_the_opencl_solution_for_want_of_a_gpu() {
    warpshop init work --site local
    cp "$KIT"/solutions/16-opencl/{add.cl,launch.h} work/16-opencl
    run work/warpshop check 16 --cpu
    expect_line '^(PASSED|SKIPPED) vector_add, on the CPU model'
}

four_gpus_in_the_sandbox() {
    need_sandbox
    solved 15
    BACKEND=cpu sbatch --wait --gres=gpu:4 --output=job.out gpu.sbatch || true
    run cat job.out
    expect_output "devices visible: 4"
    expect_line '^PASSED .* up to 4 devices'
}

# opencl_mistake FILE SED_SCRIPT PATTERN
opencl_mistake() {
    solved 16
    change "$1" "$2"
    make
    if have_gpu; then
        run env OCL_ICD_FILENAMES=libnvidia-opencl.so.1 ./vector_add
    else
        run env BACKEND=cpu POCL_CACHE_DIR="$PWD/pocl" ./vector_add
    fi
    [[ $output != SKIPPED* ]] || skip "needs OpenCL"
    expect_status 1
    expect_line '^(GPU|CPU): .'
    expect_line "$3"
}

start_case "a sweep with one step too few at its far end" model_mistake 05 multiply_add.cuh \
    's/step < steps/step < steps \&\& step < 2047/' roofline '^FAILED .*FP32 with steps = 2048'
start_case "doubles that go through float arithmetic" model_mistake 05 multiply_add.cuh \
    's/= pack.values\[j\]/= (float)pack.values[j]/' roofline '^FAILED .*FP64'
start_case "rounds that are never copied back" model_mistake 06 rounds.cuh \
    '/DeviceToHost/d' race '^FAILED run_rounds: .* elements are wrong'
start_case "a race whose two sides disagree" model_mistake 06 kernels.cuh \
    's/repeat<spin>/repeat<fold>/' race '^FAILED branches by thread'
start_case "cuBLAS with no transpose" library_mistake blas 's/OP_T, cols, rows/OP_N, rows, cols/; s/d_a, cols/d_a, rows/' cuBLAS
start_case "cuFFT with the cutoff one too low" library_mistake fft 's/i <= cutoff/i < cutoff/' cuFFT
start_case "cuRAND with no seed" library_mistake rand '/GeneratorSeed/d' "cuRAND: one seed"
start_case "cuSPARSE with a row's length missed" library_mistake sparse 's/row_lengths\[row\];/row_lengths[rows - 1 - row];/' cuSPARSE
start_case "NPP with the square off centre" library_mistake image 's|{side / 2, side / 2}|{0, 0}|' NPP
start_case "an OpenCL kernel's error shows its build log" opencl_mistake add.cl \
    's/= a\[i\]/= undeclared_name[i]/' 'undeclared_name'
start_case "an OpenCL kernel with no guard" opencl_mistake add.cl '/if (i < n)/d' '^FAILED .*past the end'
start_case "an OpenCL global size in work-groups" opencl_mistake launch.h \
    's/groups \* group_size/groups/' '^FAILED .*never written'
wait_for_cases
run_case "a job with --gres=gpu:4 uses four devices" four_gpus_in_the_sandbox
run_tests
