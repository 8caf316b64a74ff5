#!/bin/bash
# What `make bench` does with no GPU's help: its means, and which rungs a card gets.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

test_rows_that_share_a_name_get_a_geometric_mean() {
    run awk -f "$KIT/bench/lib/means.awk" <(printf '%s\n' alone,8,3,GB/s,copy,6,0.5 \
        shapes,2x2,1,GB/s,copy,4,0.25 shapes,4x4,16,GB/s,copy,1,16)
    expect_equal "$output" "$(printf '%s\n' alone,8,3,GB/s,copy,6,0.5 shapes/2x2,2x2,1,GB/s,copy,4,0.25 \
        shapes/4x4,4x4,16,GB/s,copy,1,16 'shapes,2 sizes,4,GB/s,copy,2,2.0000')"
}

# lacks FILE: what each of five cards lacks for it. The last card is none.
lacks() { for card in 75 86 90 120 ''; do card_lacks "$card" "$(sample "$1")" || echo -; done | xargs; }

test_a_card_gets_the_rungs_that_it_can_run() {
    expect_equal "$(lacks 21/2_wmma)" '- - - - -'
    expect_equal "$(lacks 21/4_mma)" 'sm_80 - - - -'
    expect_equal "$(lacks 21/7_hopper)" 'sm_90a sm_90a - sm_90a sm_90a'
}

test_hoppers_rung_is_skipped_by_name_when_built_for_other_cards() {
    need_nvcc
    hide nvidia-smi
    build_like_a_job "$(sample 21/7_hopper)" ARCHS=86
    run exercise/hgemm
    expect_line '^SKIPPED .*instructions that only sm_90 has'
    expect_no_output PASSED
}

run_tests
