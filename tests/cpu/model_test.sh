#!/bin/bash
# The programs in data/, on the CPU model.
source "$KIT/tests/lib/test.sh"
source "$KIT/tests/cpu/programs.sh"

export WARPSHOP_CPU_STEPS=2000000 WARPSHOP_CPU_DEVICES=3

need_marked_volatile() {
    grep -q volatile "$KIT/build/cpu/hook-flags" || skip "needs GCC 11 or later"
}

build() {
    [[ $(expectation needs "$1") != Thrust ]] || need_nvcc
    "$KIT/src/cpu/cpucc" -o program "$1"
}

prints_what_a_gpu_printed() {
    build "$1"
    status=0
    ./program >printed || status=$?
    ((status != 77)) || need_marked_volatile
    diff "${1%.cu}.out" printed
    expect_status 0
}

marked_line() { grep -n "// $1\$" "$2" | cut -d: -f1; }

fault_is_found() {
    local name=${1##*/} first_report
    [[ $(expectation needs "$1") != volatile ]] || need_marked_volatile
    build "$1"
    run ./program
    expect_status 1
    expect_line "/$name:$(marked_line error "$1"): error: .*$(expectation model "$1")"
    expect_line "^  fix: .*$(expectation fix "$1")"
    expect_output "$(expectation 'then' "$1")"
    ! grep -q '// note$' "$1" || expect_line "/$name:$(marked_line note "$1"): note: "
    first_report=$output
    run ./program
    expect_equal "$output" "$first_report"
}

needs_a_gpu() {
    run "$KIT/src/cpu/cpucc" -o program "$1"
    ((status)) || run ./program
    expect_status 77
    expect_output "needs a GPU $(sed -n '1s|^// ||p' "$1")"
    expect_no_output error
}

for_each_program prints_what_a_gpu_printed "$DATA"/features/*.cu
for_each_program fault_is_found "$DATA"/faults/*.cu
for_each_program needs_a_gpu "$DATA"/unsupported/*.cu
