#!/bin/bash
# What is particular to exercises 11 and 12: each planted bug trips its tool and its fix does not,
# and the verdict on a kernel's loads is right whichever tool counts them.
# Needs the GPU to itself.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"

starters=$SCRATCH/starters solved=$SCRATCH/solved
{
    warpshop init "$starters" --site local && warpshop init "$solved" --site local &&
        "$KIT/tools/solve" "$solved"
} >"$SCRATCH/copies.log" 2>&1 || fail "$(<"$SCRATCH/copies.log")"

# build_both PROGRAM BACKEND: as bug/PROGRAM and fix/PROGRAM.
build_both() {
    make -C "$starters/11-debugging" "$1" BACKEND="$2" INTO="$1-$2"
    make -C "$solved/11-debugging" "$1" BACKEND="$2" INTO="$1-$2"
    ln -s "$starters/11-debugging/$1-$2" bug
    ln -s "$solved/11-debugging/$1-$2" fix
}

# bug_and_fix PROGRAM PATTERN [TOOL...]
bug_and_fix() {
    run "${@:3}" "bug/$1"
    expect_status 1
    expect_line "$2"
    run "${@:3}" "fix/$1"
    expect_status 0
    expect_line "^PASSED $1"
}

# on_model PROGRAM PATTERN
on_model() {
    build_both "$1" cpu
    bug_and_fix "$1" "$2"
}

# under_sanitizer PROGRAM PATTERN: with the tool and options that the job script gives it.
under_sanitizer() {
    need_gpu
    need_tool compute-sanitizer
    build_both "$1" gpu
    local words
    read -ra words < <(sed -n "s/^examine $1 //p" "$KIT/exercises/11-debugging/brighton.sbatch")
    bug_and_fix "$1" "$2" compute-sanitizer --error-exitcode 1 --tool "${words[@]}"
}

# under_debugger COPY VOLUME
under_debugger() {
    need_gpu
    need_tool cuda-gdb
    cd "$1/11-debugging"
    run env SLURM_JOB_ID=1 bash debugger.job
    expect_line '^[$]1 = 300$'
    expect_line "^[$]3 = $2"
}

test_the_originals_keep_their_bugs_after_the_student_has_mended_them() {
    cd "$solved/11-debugging"
    make fade BACKEND=cpu WHOSE=originals INTO=originals
    run originals/fade
    expect_line '^FAILED fade'
    run make WHOSE=original
    expect_status 2
    expect_output "give originals, or nothing"
}

# profiling_copy COPY: its exercise 12, for this case alone.
profiling_copy() {
    cd "$(mktemp -d "$1/profiling-XXXXXX")"
    find "$1/12-profiling" -maxdepth 1 -type f -exec cp -t . {} +
}

# counted_on_model COPY SED_SCRIPT STATUS PATTERN
counted_on_model() {
    profiling_copy "$1"
    sed -i "$2" yours.cuh
    run env BACKEND=cpu SLURM_JOB_ID=1 bash local.sbatch
    expect_status "$3"
    expect_line "$4"
}

# failing_ncu WORDS PATTERN: the job takes it for a GPU's, though make builds for the model.
failing_ncu() {
    profiling_copy "$solved"
    printf '#!/bin/sh\necho "==ERROR== %s"\nexit 1\n' "$1" >ncu
    chmod +x ncu
    run env -u BACKEND PATH="$PWD:$PATH" MAKEFLAGS=BACKEND=cpu SLURM_JOB_ID=1 bash local.sbatch
    expect_status 0
    expect_line "$2"
    expect_line '^--- sectors, counted by the CPU model'
    expect_line '^PASSED yours loads 1.00 times'
}

# judge_counts SECTORS...: an ncu profile in which yours has a kernel for each count.
judge_counts() {
    local version count
    for version in "slow 65,536" "yours $*"; do
        echo "${version%% *} summed 256 rows of 256 floats"
        for count in ${version#* }; do
            echo "    l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum              2,048"
            echo "    l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum      sector   $count"
        done
    done | awk -f "$KIT/exercises/12-profiling/sectors.awk"
}

test_the_counts_of_ncu_are_added_over_kernels_and_never_pass_when_missing() {
    run judge_counts 8,192
    expect_status 0
    expect_line '^PASSED yours loads 1.00 times'
    run judge_counts 8,192 8192
    expect_status 1
    expect_line '^FAILED yours loads 2.00 times'
    for count in n/a 100 ""; do
        run judge_counts "$count"
        expect_line '^SKIPPED'
        expect_no_output PASSED
    done
}

test_a_decimal_comma_changes_no_count() {
    localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 || skip "needs the sources of the locale de_DE"
    export BACKEND=cpu
    warpshop init work --site local
    sed 's/col < cols; col += WARP/lane < 25 \&\& col < cols; col += 25/' \
        "$KIT/solutions/12-profiling/yours.cuh" >work/12-profiling/yours.cuh
    run env LC_ALL=C work/warpshop run 12
    plain=$(grep -m 1 '^FAILED yours loads 1\.' <<<"$output")
    run env LOCPATH="$PWD" LC_ALL=de_DE.UTF-8 work/warpshop run 12
    expect_output "$plain"
}

# One debugger at a time, and before the other tools.
run_case "cuda-gdb shows fade's wrong volume" under_debugger "$starters" '0$'
run_case "cuda-gdb shows the mended volume" under_debugger "$solved" '0[.]6'

start_case "the CPU model finds scale's missing guard" on_model scale '^scale.cu:9: .*\[out-of-bounds\]'
start_case "the CPU model finds smooth's missing barrier" on_model smooth '^smooth.cu:1[01]: .*\[shared-race\]'
start_case "the CPU model finds totals' unwritten memory" on_model totals '^totals.cu:8: .*\[uninitialised-read\]'
start_case "the CPU model finds reverse's wrong mask" on_model reverse '^reverse.cu:1[345]: error: thread 19 '
start_case "fade's own check finds its wrong samples" on_model fade '^FAILED fade: 499 of 501'

start_case "memcheck finds scale's missing guard" under_sanitizer scale 'Invalid __global__ read'
start_case "racecheck finds smooth's missing barrier" under_sanitizer smooth 'Write access .*smooth.cu:10'
start_case "initcheck finds totals' unwritten memory" under_sanitizer totals 'ERROR SUMMARY: 200 errors'
start_case "synccheck finds reverse's wrong mask" under_sanitizer reverse 'Barrier error detected'
start_case "memcheck finds squares' leak" under_sanitizer squares 'LEAK SUMMARY: 4,?096 bytes'

start_case "a thread for each row is right, and fails on its loads" counted_on_model "$starters" '' \
    1 '^FAILED yours loads 8.00 times'
start_case "a warp whose lanes each take a stretch of the row fails on its loads" counted_on_model "$solved" \
    's|col = lane; col < cols; col += WARP|col = cols * lane / WARP; col < cols * (lane + 1) / WARP; col++|' \
    1 '^FAILED yours loads 8.00 times'
start_case "a kernel that drops the end of a row fails on its sums" counted_on_model "$solved" \
    's|col < cols;|col < cols / WARP * WARP;|' 1 '^FAILED yours, with 1 rows of 1 floats'
start_case "where counters are denied the job says so, and the model counts" failing_ncu \
    ERR_NVGPUCTRPERM '^SKIPPED ncu: .*only administrators'
start_case "where ncu fails otherwise the job says so, and the model counts" failing_ncu \
    "Unknown Error on device 0." '^SKIPPED ncu: it cannot profile here'
wait_for_cases
run_tests
