#!/bin/bash
# warpshop init and reset, and the progress file, on the small course in data/.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

test_a_copy_has_one_script_and_reads_right_for_its_site() {
    enter_copy 01-adding --site gpu
    expect_equal "$(LC_ALL=C && echo *)" 'Makefile README.md add.cu answers.txt gpu.sbatch other.job'
    grep -q -- '--partition=gpu' gpu.sbatch other.job ../templates/cuda.job
    run grep -l brighton gpu.sbatch other.job README.md ../templates/cuda.job
    expect_status 1
    run cat README.md
    expect_output 'sbatch gpu.sbatch'
    expect_output 'srun --partition=gpu --gres=gpu:1 '
    expect_output 'module load cuda/12.9'
    expect_line '^CUDA/12.9.1 => CUDA/12.4.0$'
    expect_output 'Then load cuda/12.9 again'
    expect_output 'Beside A40 cards, --gres=gpu:RTX:1 waits'
    expect_output '](../templates/README.md)'
    expect_equal "$(find .. -name key.txt)" ''
}

test_a_lesson_says_so_if_it_loads_a_module_that_the_site_lacks() {
    cp -a "$FIXTURE" kit
    kit/warpshop init work --site csd3
    grep '^> .*no module .CUDA/12.9.1' work/01-adding/README.md
    expect_equal "$(grep -c '^>' work/02-quiz/README.md)" 0
    printf '\nmodule load Anaconda3/2022.10\n' >>kit/exercises/02-quiz/README.md
    kit/warpshop init more --site csd3
    grep '^> .*no module .Anaconda3/2022.10' more/02-quiz/README.md
}

test_init_says_how_to_set_an_account_until_there_is_one() {
    run warpshop init work --site csd3
    expect_output 'Replace PROJECT-SL3-GPU in .warpshop/site'
    cd work
    sed -i s/PROJECT/OPTICS/ .warpshop/site
    run ./warpshop init . --update
    expect_no_output Replace
    grep -q account=OPTICS-SL3-GPU 01-adding/csd3.sbatch
}

test_what_was_built_or_run_in_the_kit_is_left_behind() {
    cp -a "$FIXTURE" kit
    (cd kit/exercises/01-adding && mkdir runs && touch add-1.out gpu.sbatch && cp /bin/true add)
    ln -s ../01-adding/add.cu kit/exercises/02-quiz/shared.cu
    kit/warpshop init work --site brighton
    diff -r "$FIXTURE/exercises/01-adding" work/01-adding -x README.md
    [[ -f work/02-quiz/shared.cu && ! -L work/02-quiz/shared.cu ]]
}

test_the_launcher_needs_no_module_and_follows_a_moved_kit() {
    cp -a "$FIXTURE" kit
    kit/warpshop init work --site brighton
    env -i PATH=/usr/bin:/bin work/warpshop list
    mv kit moved
    run work/warpshop list
    expect_status 2
    expect_output 'the kit has moved'
    moved/warpshop init work
    work/warpshop list
}

test_init_again_adds_what_is_missing_and_keeps_work() {
    enter_copy 01-adding
    solve_adding
    warpshop check
    echo '// mine' >>add.cu
    rm -r ../02-quiz other.job
    run warpshop check 2
    expect_output 'puts it back'
    run warpshop init ..
    expect_output 'Files added: 4.'
    grep -q mine add.cu
    grep -q '48 GB' answers.txt
    grep -q 'standing = passed' ../.warpshop/progress
}

test_update_carries_a_changed_site_into_edited_scripts() {
    cp "$KIT/jobs/sites/brighton.site" ours.site
    enter_copy 01-adding --site ours.site
    script=$(echo ./*.sbatch)
    echo 'echo mine' >>"$script"
    cp "$script" ../../before
    sed -i 's/^reservation =.*/reservation = day2/; s|CUDA/12.9.1|CUDA/13.0.0|' ../../ours.site
    run warpshop init ..
    expect_output 'add --update'
    cmp "$script" ../../before
    warpshop init --update
    for file in "$script" other.job; do
        grep -q '^#SBATCH --reservation=day2' "$file"
        grep -q 'load CUDA/13.0.0' "$file"
    done
    grep -q CUDA/13.0.0 README.md
    grep -q 'echo mine' "$script"
    cmp "$script.kept-1" ../../before
    run warpshop init --update
    expect_output 'Files changed: 0; added: 0.'
}

test_update_takes_an_account_typed_into_the_copys_own_site_file() {
    enter_copy 01-adding --site csd3
    sed -i 's/PROJECT-SL3/SMITH-SL3/' ../.warpshop/site
    warpshop init --update
    warpshop init --update
    grep -q SMITH-SL3-GPU csd3.sbatch
}

test_moving_to_another_site_needs_update_and_renames_the_script() {
    enter_copy 01-adding
    echo '# mine' | tee -a brighton.sbatch >>README.md
    run warpshop init .. --site csd3
    expect_status 2
    expect_output 'add --update'
    warpshop init .. --site csd3 --update
    expect_equal "$(echo ./*.sbatch)" ./csd3.sbatch
    grep -q -- --partition=ampere csd3.sbatch
    grep -q '# mine' csd3.sbatch
    grep -q '# mine' README.md
}

test_bad_requests_make_nothing() {
    echo 'partition brighton' >broken.site
    for options in 'work --site nowhere' 'work --site broken.site' 'work --update' \
        'broken.site --site gpu' ''; do
        # shellcheck disable=SC2086
        run warpshop init $options
        expect_status 2
    done
    run warpshop init "$FIXTURE" --site gpu
    expect_output "the kit's own folder"
    expect_equal "$(ls -A)" broken.site
}

test_reset_keeps_every_version() {
    enter_copy 01-adding
    for version in 1 2; do
        echo "// version $version" >>add.cu
        warpshop reset
    done
    cmp add.cu "$FIXTURE/exercises/01-adding/add.cu"
    grep -q 'version 1' add.cu.kept-1
    grep -q 'version 2' add.cu.kept-2
    expect_equal "$(echo ./*.kept-*)" './add.cu.kept-1 ./add.cu.kept-2'
}

test_a_stored_version_1_progress_file_is_read_and_carried_on() {
    enter_copy .
    cp "$KIT/tests/course/data/progress-1" .warpshop/progress
    run warpshop list
    expect_line '^01-adding .* passed on the CPU model$'
    expect_line '^02-quiz .* not right yet$'
    run warpshop hint 1
    expect_output 'Hint 2 of 2'
    diff <(sed -n '/02-quiz/,$p' "$KIT/tests/course/data/progress-1") \
        <(sed -n '/02-quiz/,$p' .warpshop/progress)
}

test_newer_or_damaged_progress_is_left_alone_and_marking_goes_on() {
    enter_copy 01-adding
    solve_adding
    for edit in 's/format = 1/format = 2/' '/\[end\]/d' 's/checks = 3/checks = x/'; do
        sed "$edit" "$KIT/tests/course/data/progress-1" | tee before >../.warpshop/progress
        run warpshop check
        expect_status 0
        expect_output 'your progress was not recorded'
        run warpshop list
        expect_status 2
        cmp before ../.warpshop/progress
    done
}

test_checks_at_once_lose_no_count() {
    enter_copy 01-adding
    for _ in {1..12}; do warpshop check & done
    wait
    grep -x 'checks = 12' ../.warpshop/progress
}

test_init_in_an_exercises_folder_makes_no_second_copy() {
    enter_copy 01-adding
    before=$(ls -A)
    run warpshop init . --site brighton
    expect_status 2
    expect_line 'part of the working copy in .*/my work;'
    expect_equal "$(ls -A)" "$before"
    run warpshop init "$FIXTURE/solutions/01-adding" --site brighton
    expect_output "the kit's own folder"
}

test_a_copy_made_among_the_kits_starters_is_not_one_of_them() {
    cp -a "$FIXTURE" kit
    timeout 10 kit/warpshop init kit/exercises/01-adding/mine --site brighton
    expect_equal "$(find kit/exercises -name mine)" kit/exercises/01-adding/mine
}

test_a_site_with_no_name_of_its_own_takes_its_files() {
    sed 's/^name = .*/name =/; s/$/\r/' "$KIT/jobs/sites/gpu.site" | tee "our cluster.site" >ours.site
    run warpshop init work --site "our cluster.site"
    expect_status 2
    [[ ! -e work ]]
    enter_copy 02-quiz --site ours.site
    run warpshop check
    expect_line '^FAILED ours.sbatch: you have not edited it yet'
}

test_a_class_that_is_no_folder_is_refused() {
    touch notes
    for class in '' notes; do
        run warpshop init work --site brighton --class "$class"
        expect_status 2
        expect_equal "$(ls -A)" notes
    done
}

test_reset_leaves_a_private_file_private() {
    enter_copy 01-adding
    echo '// mine' >>add.cu
    chmod 600 add.cu
    warpshop reset
    expect_equal "$(stat -c %a add.cu add.cu.kept-1 | xargs)" '600 600'
}

test_a_reset_that_is_overtaken_loses_nothing_even_with_no_locks() {
    enter_copy 01-adding
    gcc -shared -fPIC "$KIT/tests/course/data/slow_server.c" -o ../slow.so -ldl
    echo '# my work' >>answers.txt
    ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=../slow.so warpshop reset &
    until [[ -e paused ]]; do sleep 0.05; done
    warpshop reset
    rm paused
    wait $!
    grep 'my work' answers.txt.kept-*
}

test_a_copy_that_scp_made_is_linked_again_and_its_launcher_runs() {
    enter_copy .
    rm .warpshop/kit
    mkdir .warpshop/kit
    echo mine >.warpshop/kit/notes
    chmod a-x warpshop
    warpshop init .
    ./warpshop list
    [[ -L .warpshop/kit ]]
    grep mine .warpshop/kit.kept-1/notes
}

test_answers_typed_in_the_kit_are_not_handed_out() {
    cp -a "$FIXTURE" kit
    sed -i 's/^why =/why = b/' kit/exercises/01-adding/answers.txt
    kit/warpshop init work --site brighton
    cmp work/01-adding/answers.txt "$FIXTURE/exercises/01-adding/answers.txt"
}

run_tests
