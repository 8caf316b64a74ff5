#!/bin/bash
# How a kit's corrections reach a working copy, on the small course in data/.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

# A copy of a kit that the case can then change, as $starters and $key.
enter_copy_of_own_kit() {
    cp -a "$FIXTURE" kit
    WARPSHOP=$PWD/kit/warpshop starters=$PWD/kit/exercises/01-adding key=$PWD/kit/solutions/01-adding/key.txt
    enter_copy 01-adding --site gpu
}

test_untouched_files_are_refreshed_and_edited_ones_get_the_new_version_beside_them() {
    enter_copy_of_own_kit
    echo '# mine' | tee -a other.job >>Makefile
    cp other.job ../mine
    echo '// corrected' | tee -a "$starters"/{README.md,add.cu} >"$starters/extra.h"
    echo '# corrected' | tee -a "$starters/other.job" >>"$starters/brighton.sbatch"
    run warpshop check
    expect_line '^note: an update is waiting, for 01-adding/.* and 4 more.* init .* --update$'
    run warpshop init --update
    expect_line 'other.job .* stays.* other.job.new$'
    expect_equal "$(grep -l corrected ./* | xargs)" './README.md ./add.cu ./extra.h ./gpu.sbatch ./other.job.new'
    grep -e --partition=gpu other.job.new
    cmp other.job ../mine
    expect_equal "$(echo ./*.new ./*.kept-*)" './other.job.new ./*.kept-*'
    run warpshop check
    expect_no_output update
    run warpshop init --update
    expect_output 'Files changed: 0; added: 0.'
}

test_a_later_correction_replaces_an_offer_unless_that_was_edited() {
    enter_copy_of_own_kit
    echo '// mine' >>add.cu
    for version in 2 3; do
        echo "// version $version" >>"$starters/add.cu"
        warpshop init --update
    done
    expect_equal "$(echo add.cu*)" 'add.cu add.cu.new'
    echo '// notes' >>add.cu.new
    echo '// version 4' >>"$starters/add.cu"
    warpshop init --update
    grep notes add.cu.new.kept-1
    mv add.cu.new add.cu
    echo '// version 5' >>"$starters/add.cu"
    warpshop init --update
    cmp add.cu "$starters/add.cu"
}

test_a_new_question_fails_nobody_and_is_added_after_the_answers() {
    enter_copy_of_own_kit
    solve_adding
    { printf '\xef\xbb\xbf' && sed 's/^node =/Node = node11/; s/^memory =/& 48 GB/; s/^why =/& b/; s/$/\r/' \
        "$starters/answers.txt" && printf '# my note'; } | tee ../mine >answers.txt
    printf '\n# How many?\ncount =\n' >>"$starters/answers.txt"
    printf '\n[question count]\nkind = number\nanswer = 3\n' >>"$key"
    run warpshop check
    expect_status 77
    expect_line '^SKIPPED count: .* update'
    run warpshop init --update
    expect_output 'new questions at its end: count'
    cmp answers.txt <(cat ../mine && printf '\r\n\r\n# How many?\r\ncount =\r\n')
    [[ ! -e answers.txt.new ]]
    sed -i 's/^count =/& 3/' answers.txt
    warpshop check
}

test_a_withdrawn_question_keeps_its_answer_and_a_reworded_one_is_offered() {
    enter_copy_of_own_kit
    solve_adding
    sed -i '/^# Why/,$d; s/Which node/Which compute node/' "$starters/answers.txt"
    sed -i '/^\[question why/,/^wrong/d' "$key"
    warpshop check
    warpshop init --update
    grep -x '# why = b' answers.txt
    grep 'compute node' answers.txt.new
    warpshop check
}

test_a_reworded_option_leaves_the_answers_and_notes_as_they_are() {
    enter_copy_of_own_kit
    solve_adding
    sed 's/^node =/& node11/; s/^memory =/& 48 GB/; s/^why =/& b # mine/' "$starters/answers.txt" |
        tee ../mine >answers.txt
    sed -i 's/a) .*/a) a likelier mistake/' "$starters/answers.txt"
    warpshop init --update
    cmp answers.txt ../mine
    cmp answers.txt.new "$starters/answers.txt"
    warpshop check
}

test_an_old_starter_that_was_never_edited_is_still_to_do() {
    enter_copy_of_own_kit
    echo '# corrected' >>"$starters/../02-quiz/brighton.sbatch"
    run warpshop check 2
    expect_line '^FAILED gpu.sbatch: you have not edited it yet'
}

test_a_copy_with_no_ledger_has_nothing_replaced_that_might_be_work() {
    enter_copy_of_own_kit
    rm ../.warpshop/starters
    echo '// mine' >>add.cu
    echo '// corrected' >>"$starters/add.cu"
    warpshop init --update
    grep mine add.cu
    cmp add.cu.new "$starters/add.cu"
}

test_a_damaged_or_newer_ledger_stops_an_update_but_not_marking() {
    enter_copy_of_own_kit
    solve_adding
    cp ../.warpshop/starters good
    for edit in 's/format = 1/format = 2/' 's/^file = /&x/'; do
        sed "$edit" good | tee before >../.warpshop/starters
        run warpshop init --update
        expect_status 2
        warpshop check
        cmp before ../.warpshop/starters
    done
}

test_the_site_is_read_from_the_kit_that_the_copy_now_follows() {
    cp -a "$FIXTURE" old
    rm old/jobs old/mk && cp -r "$KIT"/{jobs,mk} old
    cp old/jobs/sites/gpu.site old/ours.site
    old/warpshop init by-name --site gpu
    old/warpshop init by-file --site old/ours.site
    cp -a old new
    sed -i 's/^reservation =.*/reservation = day2/' new/jobs/sites/gpu.site new/ours.site
    new/warpshop init by-name --update
    rm -r old
    new/warpshop init by-file
    by-file/warpshop init by-file --update
    expect_equal "$(cat by-*/01-adding/gpu.sbatch | grep -c reservation=day2)" 2
}

test_a_site_file_that_is_out_of_reach_is_read_again_once_it_is_back() {
    cp "$KIT/jobs/sites/brighton.site" ours.site
    warpshop init work --site ours.site
    mv ours.site away
    warpshop init work --update
    sed 's/^reservation =.*/reservation = day2/' away >ours.site
    run work/warpshop check 1
    expect_output 'an update is waiting, for the site'
    warpshop init work --update
    grep reservation=day2 work/01-adding/brighton.sbatch
}

run_tests
