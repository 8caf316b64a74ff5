#!/bin/bash
# warpshop check, hint, solution and list, on the small course in data/.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

test_a_solved_exercise_passes_and_names_its_jobs() {
    enter_copy 01-adding
    solve_adding
    run warpshop check
    expect_status 0
    expect_line '^PASSED memory = 48 GB, by job 7 '
    expect_line '^PASSED too many threads: job 8 .* as the lesson asks'
    expect_line '^PASSED 01-adding: 5 passed$'
    run warpshop list
    expect_line '^01-adding .* passed$'
    expect_output 'Next: read 02-quiz/README.md'
}

test_an_untouched_exercise_fails_and_says_what_to_type() {
    enter_copy 01-adding
    run ../warpshop check
    expect_status 1
    expect_output '../warpshop run 01 refused'
    expect_output 'not answered yet in answers.txt: node, memory, why'
    expect_no_output PASSED
}

test_the_one_thing_to_do_comes_before_what_has_passed() {
    enter_copy 01-adding
    solve_adding
    sed -i 's/why = b/why = a/' answers.txt
    run warpshop check
    expect_equal "$(head -n 2 <<<"$output")" $'FAILED answers.txt:3: why = a is not right\n  One is too few.'
    expect_line '^PASSED memory = 48 GB'
}

test_a_job_on_the_model_is_never_said_to_have_had_a_gpu() {
    enter_copy 01-adding
    mkdir -p "$case_folder/course/"{exercises,solutions}
    cp -r "$FIXTURE/exercises/01-adding" "$case_folder/course/exercises"
    cp -r "$FIXTURE/solutions/01-adding" "$case_folder/course/solutions"
    cp "$FIXTURE/course.txt" "$case_folder/course"
    sed -i 's/^about = adding/&, timed on a GPU/' "$case_folder/course/solutions/01-adding/key.txt"
    warpshop init .. --update --course "$case_folder/course"
    DEVICE='CPU model' solve_adding
    run warpshop check
    expect_line '^PASSED run main: job 7 .*, on the CPU model$'
    expect_no_output 'timed on a GPU'
}

test_every_way_of_naming_an_exercise() {
    enter_copy 01-adding
    solve_adding
    mkdir -p runs/7
    (cd runs/7 && warpshop check)
    cd ..
    for name in 1 01 adding Adding 01-adding 01-adding/ ./01-adding; do warpshop check "$name"; done
    cd ..
    warpshop check "my work/01-adding"
    "my work/warpshop" check 1
    for name in 3 ading '' 99999999999999999999; do
        run warpshop check "$name"
        expect_status 2
        expect_output 'there is no exercise'
    done
    run warpshop check
    expect_output 'which exercise?'
}

test_a_wrong_answer_gets_its_line_and_a_nudge_but_not_the_answer() {
    enter_copy 01-adding
    solve_adding
    printf 'node = node1\nmemory = 96 GB\nwhy = a\n' >answers.txt
    run warpshop check
    expect_status 1
    expect_line '^FAILED answers.txt:1: node = node1 does not agree with job 7'
    expect_output 'Read the memory line.'
    expect_output 'One is too few.'
    expect_no_output 46068
    expect_no_output node11
}

test_answers_saved_on_windows_read_the_same() {
    enter_copy 01-adding
    solve_adding
    printf '\xef\xbb\xbf  Node=NODE11 \r\nmemory =\r\nmemory\t= ~45 GiB # I think\r\nWHY = (B).' >answers.txt
    warpshop check
}

test_a_faulty_answers_file_gets_the_line_and_the_cause() {
    enter_copy 01-adding
    solve_adding
    cp answers.txt good
    while IFS='|' read -r line wanted message; do
        { cat good && echo "$line"; } >answers.txt
        run warpshop check
        expect_status "$wanted"
        expect_line "answers.txt:4: .*$message"
    done <<'END'
why = a|1|another answer on line 3
memroy = 48 GB|1|no question 'memroy'
why: b|2|expected 'name = value'
[more]|2|no \[sections\]
END
    rm answers.txt
    run warpshop check
    expect_status 2
    expect_output 'puts a blank one back'
}

test_any_output_that_fits_will_do() {
    enter_copy 01-adding
    solve_adding
    write_output 9 0 '256 threads' 'memory: 97887 MiB' PASSED
    write_output 10 1 '256 threads' 'memory: 8000 MiB' 'FAILED the sum'
    warpshop check
    sed -i 's/48 GB/96 GB/' answers.txt
    run warpshop check
    expect_line '^PASSED memory = 96 GB, by job 9 '
    sed -i 's/96 GB/8 GB/' answers.txt
    run warpshop check
    expect_line '^FAILED answers.txt:2: memory'
}

test_an_edit_after_the_job_takes_its_pass_away() {
    enter_copy 01-adding
    solve_adding
    echo '// changed' >>add.cu
    run warpshop check
    expect_status 1
    expect_line '^FAILED adding: job 7 .* ran an earlier add.cu'
}

test_an_output_without_its_marker_is_awaited_for_a_minute() {
    enter_copy 01-adding
    solve_adding
    write_output 7 - 'still building'
    run warpshop check
    expect_status 77
    expect_line '^SKIPPED adding: .* not there yet'
    expect_no_output FAILED
    touch -d '2 minutes ago' add-7.out
    touch -d '3 minutes ago' add-8.out
    run warpshop check
    expect_status 1
    expect_line "^FAILED adding: job 7 .* has no '== end of job' line"
}

test_a_job_that_fails_before_it_shows_which_run_it_is() {
    enter_copy 01-adding
    write_output 7 2 'add.cu(4): error: expected a ";"'
    run warpshop check
    expect_line '^FAILED adding: job 7 .* exit status 2'
    expect_output 'explain add-7.out'
}

test_the_model_answers_no_question_about_a_gpu() {
    enter_copy 01-adding
    DEVICE='CPU model' solve_adding
    run warpshop check
    expect_status 77
    expect_line '^PASSED adding: .* on the CPU model'
    expect_line '^PASSED node'
    expect_line '^SKIPPED memory: needs a GPU'
    expect_line '^SKIPPED 01-adding is not complete'
    run warpshop list
    expect_line '^01-adding .* passed on the CPU model$'
}

test_a_run_that_is_meant_for_the_model_passes_in_full() {
    cp -a "$FIXTURE" kit
    WARPSHOP=$PWD/kit/warpshop
    enter_copy 01-adding
    solve_adding
    sed -i 's/NVIDIA L40S/CPU model/' add-8.out
    warpshop check
    grep -x 'standing = passed-on-model' ../.warpshop/progress
    sed -i '/^\[run refused/a on_model = yes' ../../kit/solutions/01-adding/key.txt
    warpshop check
    grep -x 'standing = passed' ../.warpshop/progress
}

test_check_cpu_builds_and_runs_the_programs() {
    enter_copy 01-adding
    echo 'why = b' >answers.txt
    run warpshop check --cpu
    expect_status 0
    expect_line '^PASSED add, on the CPU model'
    expect_line '^SKIPPED 01-adding'
    sed -i 's/1 + 2/1 + 1/' add.cu
    run warpshop check --cpu
    expect_status 1
    expect_output 'FAILED the sum is not 3'
}

solve_quiz() {
    sed -i '2a #SBATCH --array=1-4%2' brighton.sbatch
    echo pwd >>brighton.sbatch
    sed -i 's/%j/%A_%a/' brighton.sbatch
    printf '%s\n' 'guess = cpu' 'first = CUDA/12.4.0, CUDA, 12.4.0, none, none' \
        'second = FFTW/3.3.10-GCC-13.2.0, FFTW, 3.3.10, GCC-13.2.0, none' >answers.txt
}

test_each_demand_on_a_script_is_marked() {
    enter_copy 02-quiz
    solve_quiz
    warpshop check
    cp brighton.sbatch good
    while IFS='|' read -r edit message; do
        sed "$edit" good >brighton.sbatch
        run warpshop check
        expect_status 1
        expect_output "$message"
    done <<'END'
s/^pwd/# pwd/|Print the folder.
s/%2//|Limit the array.
s/RTX:1/RTX:2/|must ask for 1 GPU, and asks for 2
/--partition/d|must name the partition
s/00:05:00/00:11:00/|at most 10 minutes
/--time/d|at most 10 minutes
$a #SBATCH --mem=8G|[directive-after-command]
END
}

test_a_script_is_to_do_until_it_is_edited() {
    enter_copy 02-quiz --site gpu
    run warpshop check
    expect_status 1
    expect_line '^FAILED gpu.sbatch: you have not edited it yet'
    expect_no_output wrong
    echo pwd >>gpu.sbatch
    run warpshop check
    expect_output 'Limit the array.'
    expect_line '^FAILED 02-quiz: .*1 wrong'
}

test_predictions_modules_and_optional_questions() {
    enter_copy 02-quiz
    solve_quiz
    printf '%s\n' 'winner: GPU' PASSED '== end of job, exit status 0 ==' >quiz-5.out
    run warpshop check
    expect_status 0
    expect_line '^PASSED guess = cpu, a prediction; job 5 .* found: GPU'
    expect_line '^SKIPPED cost: the site file has no gpu_hour_price \(optional\)'
    echo 'extra = 12' >>answers.txt
    sed -i 's/^second = .*/second = cuda\/12.4.0, cuda, 12.4.0, -, -/; s/= cpu/= both/' answers.txt
    run warpshop check
    expect_output 'predict one of CPU, GPU'
    expect_output 'first has that module already'
    expect_line '^FAILED 02-quiz: .*3 wrong'
}

test_a_value_uses_the_site_and_each_match_in_turn() {
    enter_copy 02-quiz --site csd3
    printf '%s\n' 'took 110 s' 'took 4 s' PASSED '== end of job, exit status 0 ==' >quiz-5.out
    echo 'cost = 2x' >answers.txt
    run warpshop check
    expect_line '^PASSED cost = 2x'
}

test_hints_come_in_turn_and_read_right_for_the_site() {
    enter_copy 01-adding --site csd3
    run warpshop hint
    expect_output 'Submit csd3.sbatch.'
    run warpshop hint
    expect_output 'Hint 2 of 2'
    run warpshop hint
    expect_output 'That is the last'
    run warpshop hint 1 1
    expect_output 'Hint 1 of 2'
    run warpshop hint 1 3
    expect_status 2
}

test_a_solution_is_shown_only_once_released() {
    enter_copy .
    run warpshop solution 1
    expect_status 0
    expect_output 'Adding, worked'
    run warpshop solution 2
    expect_status 77
    expect_output 'has not released'
}

test_the_kit_is_marked_in_place_and_never_written() {
    cp -a "$FIXTURE" kit
    cd kit/exercises/01-adding
    solve_adding
    before=$(find ../.. | sort)
    ../../warpshop check
    ../../warpshop hint
    ../../warpshop solution
    run ../../warpshop reset
    expect_status 2
    expect_equal "$(find ../.. | sort)" "$before"
}

test_options_that_do_not_apply_are_refused() {
    enter_copy 01-adding
    run warpshop check --cpu --gpu
    expect_status 2
    run warpshop check --file add.cu
    expect_status 2
    expect_output 'has no kernel'
}

test_answers_pasted_with_invisible_characters_read_the_same() {
    enter_copy 01-adding
    solve_adding
    printf '\xe2\x80\x8b\nnode = node11\n\xef\xbb\xbfmem\xc2\xadory = 48\xe2\x80\x89GB\nwhy\xe3\x80\x80= b\n' >answers.txt
    warpshop check
}

test_an_output_that_powershell_saved_reads_the_same() {
    enter_copy 01-adding
    solve_adding
    sed 's/$/\r/' add-7.out | iconv -t UTF-16 >wide
    mv wide add-7.out
    warpshop check
}

test_an_output_that_is_too_large_to_mark_is_named() {
    enter_copy 01-adding
    solve_adding
    truncate -s 17M add-7.out
    run warpshop check
    expect_status 1
    expect_line 'not marked: .*add-7.out: it has 17825792 bytes'
}

test_a_check_that_is_interrupted_leaves_no_scratch_folder() {
    enter_copy 01-adding
    mkdir bin scratch
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nkill $PPID\n' >bin/make
    chmod +x bin/make
    TMPDIR=$PWD/scratch PATH=$PWD/bin:$PATH run warpshop check --cpu
    expect_status 143
    expect_equal "$(ls -A scratch)" ''
}

test_a_hint_that_cannot_be_counted_names_the_next_by_number() {
    enter_copy 01-adding
    echo damaged >../.warpshop/progress
    run warpshop hint
    expect_status 0
    expect_line '^For the next: warpshop hint 01 2$'
}

standing() { sed -n 's/^standing = //p' ../.warpshop/progress; }

test_the_model_lowers_a_gpu_pass_only_for_code_that_has_changed() {
    enter_copy 01-adding
    solve_adding
    warpshop check
    run warpshop check --cpu
    expect_line '^PASSED 01-adding'
    expect_equal "$(standing)" passed
    echo '// edited' >>add.cu
    warpshop check --cpu
    expect_equal "$(standing)" passed-on-model
}

test_a_machine_that_cannot_build_changes_no_standing() {
    enter_copy 01-adding
    solve_adding
    warpshop check
    TMPDIR=$PWD/gone run warpshop check --cpu
    expect_status 77
    expect_output 'cannot make a scratch folder'
    WARPSHOP_CACHE=$PWD/cache run bash -c 'ulimit -f 20 && exec "$@"' - "$WARPSHOP" check --cpu
    expect_status 77
    expect_line '^SKIPPED building for the CPU model'
    # With no room at all, even the compiler's complaint cannot go into a file.
    WARPSHOP_CACHE=$PWD/cache run bash -c 'trap "" XFSZ && ulimit -f 0 && exec "$@"' - "$WARPSHOP" check --cpu
    expect_line '^SKIPPED building for the CPU model'
    expect_equal "$(standing)" passed
}

test_a_job_that_met_a_full_disk_is_not_wrong() {
    enter_copy 01-adding
    solve_adding
    rm add-7.out
    write_output 9 2 'cp: error writing runs/9/add: Disk quota exceeded'
    run warpshop check
    expect_line '^SKIPPED adding: job 9 .*Disk quota exceeded'
    expect_equal "$(standing)" started
}

test_a_job_that_slurm_stopped_is_called_so_at_once() {
    enter_copy 01-adding
    local stop='slurmstepd: error: *** JOB 7 ON node11 CANCELLED AT 2027-03-01T10:00:00'
    echo 'memory = 48 GB' >answers.txt
    for marker in 0 -; do
        write_output 7 "$marker" "$stop DUE TO TIME LIMIT ***"
        run warpshop check
        expect_line '^FAILED adding: job 7 .* at its time limit'
        write_output 7 "$marker" '2048 threads' 'FAILED launch: invalid argument' "$stop ***"
        run warpshop check
        expect_line '^FAILED too many threads: job 7 .* was cancelled'
        write_output 7 "$marker" '256 threads' "$stop ***"
        run warpshop check
        expect_line '^FAILED adding: job 7 .* was cancelled'
        expect_no_output 'not there yet'
    done
}

test_thousands_of_outputs_need_little_memory() {
    enter_copy 01-adding
    solve_adding
    local text
    text=$(<add-7.out)
    for job in {1000..3999}; do echo "$text" >"add-$job.out"; done
    echo '// edited' >>add.cu
    sed -i 's/48 GB/1 GB/' answers.txt
    # AddressSanitizer reserves terabytes, so it cannot start under any such limit.
    limit=60000
    ! grep -q __asan_init "$WARPSHOP" || limit=unlimited
    run bash -c "ulimit -v $limit"' && exec "$@"' - "$WARPSHOP" check
    expect_line '^FAILED 01-adding: .* 1 to do, 1 wrong'
}

run_tests
