#!/bin/bash
# A kernel in several files: every build and every verdict must follow all of them, and no others.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

A_RIGHT_ONE=$KIT/solutions/09-reduction/1_atomics.cu
A_WRONG_ONE='__global__ void k(float *r) { *r = -1; }
void sum(int n, const float *x, float *r) { k<<<1, 1>>>(r); }'

# enter_with_kernel_in FILE: exercise 09, solved, with sum.cu only including that file.
enter_with_kernel_in() {
    warpshop init work --site local
    cd work/09-reduction
    cp "$KIT/solutions/09-reduction/answers.txt" .
    mkdir -p "$(dirname "$1")"
    cp "$A_RIGHT_ONE" "$1"
    printf '#define KERNEL "%s"\n#include KERNEL\n' "$1" >sum.cu
}

standing() { sed -n 's/^standing = //p' ../.warpshop/progress; }

# The job's output as a GPU would have left it: the recorded one, with Make's lines for these files.
pass_on_a_gpu() {
    { make BACKEND=cpu INTO=runs/5 | sed 's/cpucc/nvcc/' &&
        grep -v '^source: ' "$KIT/solutions/09-reduction/recorded/main.out"; } >sum-5.out
}

follows_an_included_file() {
    export BACKEND=cpu
    enter_with_kernel_in "$1"
    warpshop run
    run warpshop check
    expect_line '^PASSED sum on the CPU model'
    expect_line '^PASSED .*job 1 '
    echo "$A_WRONG_ONE" >"$1"
    run warpshop check
    expect_line '^FAILED sum on the CPU model'
    expect_no_output 'does not compile'
    run warpshop run
    expect_status 1
}

test_an_included_cu_file_is_followed() { follows_an_included_file attempt.cu; }
test_a_header_in_a_subfolder_is_followed() { follows_an_included_file 'my tries/one $#.cuh'; }
test_a_header_above_the_exercise_is_followed() { follows_an_included_file ../common/sum.inc; }

test_a_gpu_pass_stands_until_a_file_that_went_into_it_changes() {
    enter_with_kernel_in lib/mine.cuh
    touch unused.cuh plot.py
    pass_on_a_gpu
    echo '// no part of it' | tee unused.cuh >plot.py
    run warpshop check --cpu
    expect_line '^PASSED 09-reduction'
    expect_equal "$(standing)" passed
    for file in lib/mine.cuh Makefile; do
        cp "$file" before
        echo >>"$file"
        BACKEND=cpu run warpshop check
        expect_output "ran an earlier $file"
        expect_equal "$(standing)" started
        mv before "$file"
    done
}

test_nvcc_is_asked_what_a_program_for_a_gpu_is_made_of() {
    need_nvcc
    export WARPSHOP_CACHE=$PWD/cache
    warpshop init work --site local
    cd work/01-first-job
    mkdir lib && touch lib/device.h
    printf '#if __CUDA_ARCH__ == 860\n#include "lib/device.h"\n#endif\nint main() {}\n' >gpu_check.cu
    run make ARCHS=86 INTO=runs/1
    expect_equal "$(sed -n 's/^source: .* //p' <<<"$output" | xargs)" 'Makefile gpu_check.cu lib/device.h'
    run make ARCHS=86 INTO=runs/2
    expect_line '^gpu_check is up to date'
    echo 'not C' >lib/device.h
    run make ARCHS=86 INTO=runs/3
    expect_status 2
}

test_system_headers_libraries_and_makefiles_of_ones_own_are_parts_too() {
    export WARPSHOP_CACHE=$PWD/cache
    warpshop init work --site local
    mkdir -p work/mine/{inc,lib} && cd work/mine
    printf 'PROGRAMS := p\ninclude my.mk\ninclude ../course.mk\n' >Makefile
    printf 'p_COMPILER := gcc -isystem inc\np_SOURCES := p.c\np_FLAGS := -L lib -lf\n' >my.mk
    printf '#include <v.h>\nint f(void);\nint main(void) { return V + f(); }\n' >p.c
    for pair in '1 10' '2 10' '2 20'; do
        echo "#define V ${pair% *}" >inc/v.h
        echo "int f(void) { return ${pair#* }; }" | gcc -c -x c - -o f.o && ar rcD lib/libf.a f.o
        run make INTO=runs/1
        expect_equal "$(sed -n 's/^source: .* //p' <<<"$output" | xargs)" 'Makefile inc/v.h lib/libf.a my.mk p.c'
        run runs/1/p
        expect_status $((${pair/ /+}))
    done
}

test_a_gpu_gets_the_headers_that_only_nvcc_reads_and_its_pass_is_remembered() {
    need_gpu
    export WARPSHOP_MOST_WORK=20000
    enter_with_kernel_in lib/mine.cuh
    touch lib/gpu.cuh
    printf '#ifndef WARPSHOP_CPU_MODEL\n#include "lib/gpu.cuh"\n#endif\n' >>sum.cu
    run warpshop check
    expect_line '^PASSED sum on .*\(sm_'
    run warpshop check --cpu
    expect_output 'a GPU has passed it as it is now'
    echo >>lib/gpu.cuh
    run warpshop check --cpu
    expect_no_output 'a GPU has passed'
}

test_a_machine_with_no_room_to_build_blames_nobody() {
    unset WARPSHOP_CACHE
    enter_with_kernel_in attempt.cu
    TMPDIR=$PWD/gone run warpshop check --cpu
    expect_status 77
    for kibibytes in 2 100; do
        run bash -c "trap '' XFSZ && ulimit -f $kibibytes"' && exec "$@"' - "$WARPSHOP" check --cpu
        expect_status 77
        expect_line '^SKIPPED sum cannot be checked on this machine'
    done
    expect_equal "$(standing)" ''
}

CASE_RUNNER=start_case run_tests
