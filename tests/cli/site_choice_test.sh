#!/usr/bin/env bash
# Every command chooses the site in the same order, and a working copy's files stay its own site's.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"
unset WARPSHOP_SITE

test_an_unknown_site_in_the_variable_stops_every_command_that_needs_one() {
    enter_copy 01-adding
    local command
    for command in run check hint solution site doctor "init ../../another" \
        {lint,port,explain}" brighton.sbatch"; do
        # shellcheck disable=SC2086 # a command and its operand
        WARPSHOP_SITE=nosuch run warpshop $command
        expect_status 2
        expect_output "there is no site called 'nosuch'"
    done
}

test_the_option_beats_the_variable_which_beats_the_working_copy() {
    enter_copy 01-adding --site csd3
    run warpshop site
    expect_line '^name = csd3$'
    WARPSHOP_SITE=gpu run warpshop site
    expect_line '^name = gpu$'
    WARPSHOP_SITE=gpu run warpshop site --site brighton
    expect_line '^name = brighton$'
}

test_a_launcher_brings_its_copys_site_to_other_folders() {
    warpshop init "my work" --site csd3
    run "my work/warpshop" site
    expect_line '^name = csd3$'
}

test_a_hint_names_the_chosen_sites_partition_and_the_copys_script() {
    sed -i 's/Submit brighton/Type sbatch -p brighton brighton/' "$FIXTURE/solutions/01-adding/key.txt"
    enter_copy 01-adding --site gpu
    run warpshop hint . 1
    expect_output 'sbatch -p gpu gpu.sbatch'
    WARPSHOP_SITE=csd3 run warpshop hint . 1
    expect_output 'sbatch -p ampere gpu.sbatch'
}

test_another_site_changes_neither_a_copys_marks_nor_its_files() {
    enter_copy 02-quiz
    printf '%s\n' '#!/bin/bash' '#SBATCH -p brighton --gres=gpu:RTX:1 -t 5 --array=1-4%2' pwd \
        >brighton.sbatch
    run warpshop check
    expect_line '^PASSED brighton.sbatch'
    local marks=$output
    WARPSHOP_SITE=csd3 run warpshop check
    expect_equal "$output" "$marks"
    WARPSHOP_SITE=csd3 warpshop reset
    WARPSHOP_SITE=csd3 warpshop init --update
    cmp brighton.sbatch "$FIXTURE"/exercises/02-quiz/brighton.sbatch
    [[ ! -e csd3.sbatch ]]
}

run_tests
