#!/bin/bash
# warpshop course new, add and check.
source "$KIT/tests/lib/test.sh"

export WARPSHOP_SEED=2026
lesson="my course/exercises/30-dot-product" solution="my course/solutions/30-dot-product"

start() {
    warpshop course new "my course"
    warpshop course add "my course" dot-product
}

# The same exercise with nothing to compile, for the cases that are about its texts.
start_without_code() {
    start
    sed -i '/^\[kernel/d' "$solution/key.txt"
    rm "$lesson/Makefile"
}

check() { run warpshop course check "my course" "$@"; }
state() { find "my course" -type f -exec cksum {} + | sort; }

test_a_new_exercise_passes_as_it_is_and_what_needs_a_gpu_is_skipped() {
    start
    before=$(state)
    output=$(cd "$solution" && warpshop course check)
    for proved in 'the solution passes' 'the starter fails' 'right/grid_stride.cu passes' 'wrong/no_guard.cu fails'; do
        expect_output "PASSED 30-dot-product: $proved"
    done
    expect_line '^SKIPPED 30-dot-product: the run main'
    expect_equal "$(state)" "$before"
}

test_a_rung_that_the_spec_names_must_be_there() {
    start
    sed -i 's/^const Spec SPEC = .*/const Spec SPEC = {.trial = {trial, "n"}, .ladder = {{1, "1_gone", "x"}}};/; T; q' \
        "$solution/spec.cu"
    check
    expect_status 1
    expect_line 'spec.cu:[0-9]+: error: the solution has no file 1_gone.cu'
}

test_make_works_in_the_folder_of_an_exercise() {
    start
    unset MAKEFLAGS KIT
    run make -C "$lesson" BACKEND=cpu WARPSHOP=nowhere
    expect_output 'put warpshop in PATH'
    make -C "$lesson" BACKEND=cpu WARPSHOP="$WARPSHOP"
    run "$lesson/dot_product"
    expect_line '^FAILED dot_product'
    warpshop init work --site local --course "my course"
    expect_equal "$(cd work/30-* && echo *)" 'Makefile README.md answers.txt dot_product.cu local.sbatch'
}

test_nothing_is_overwritten_and_a_bad_name_changes_nothing() {
    start
    mkdir "my course/exercises/40-draft"
    before=$(state)
    run warpshop course new "my course"
    expect_status 2
    while IFS='|' read -r name said; do
        run warpshop course add "my course" "$name"
        expect_status 2
        expect_output "$said"
    done <<'END'
dot-product|has 30-dot-product already
30-other|choose another number
3-other|has 03-compile already
transpose|has 08-transpose already
40-draft|is there already
../out|cannot be an exercise's name
two words|cannot be an exercise's name
100-many|cannot be an exercise's name
double|means something already
END
    expect_equal "$(state)" "$before"
}

test_an_exercise_joins_a_list_that_is_empty_or_has_other_line_ends() {
    mkdir "my course"
    printf 'format = 1\r\ntitle = Mine' >"my course/course.txt"
    warpshop course add "my course" one
    warpshop course add "my course" two
    expect_equal "$(<"my course/course.txt")" $'format = 1\r\ntitle = Mine\r\nexercise = 30-one\r\nexercise = 31-two\r'
}

test_each_fault_in_the_texts_is_named_with_its_place() {
    start_without_code
    check
    expect_status 0
    cp -a "my course" sound
    while IFS='|' read -r file edit said; do
        sed -i "$edit" "my course/${file%%/*}/30-dot-product/${file#*/}"
        check
        expect_status 1
        expect_line "^my course/[a-z]+/30-dot-product/$said"
        rm -r "my course" && cp -a sound "my course"
    done <<'END'
solutions/key.txt|s/^minutes/minuets/|key.txt:3: error: unknown name 'minuets'
solutions/key.txt|/^text = Only/{n;Q}|key.txt:1: error: it needs at least two
solutions/key.txt|s/^sources = .*/sources = gone.cu/|key.txt:6: error: the run main names gone.cu
solutions/key.txt|s/^wrong 3/wrong 4/|key.txt:[0-9]+: error: .*4
solutions/key.txt|$a [script job]\ngpus = 1|key.txt:[0-9]+: error: the starter passes
solutions/key.txt|$a [script job]\ngpus = 2|job.sbatch: error: the solved script does not pass
solutions/answers.txt|s/4/5/|answers.txt:1: error: the key does not pass this
solutions/README.md|s/`blocks`/it/|README.md: error: it does not name the question
exercises/answers.txt|s/^blocks =/& 4/|answers.txt:4: error: the starter has an answer
exercises/answers.txt|s/^blocks/block/|answers.txt:4: error: it must have the key's questions
exercises/dot_product.cu|s/size_t i =/size_t j =/|README.md:14: error: dot_product.cu does not go on with
exercises/job.sbatch|s/--mem=/--memory=/|job.sbatch:6: error:
END
}

test_a_recording_of_files_that_have_changed_since_is_named() {
    start_without_code
    mkdir "$solution/recorded"
    echo '// as it was' >"$lesson/helper.h"
    printf '%s\n' 'GPU: NVIDIA L40S (sm_89)' "source: $(cd "$solution" && cksum dot_product.cu)" \
        "source: $(cd "$lesson" && cksum helper.h)" 'PASSED dot_product on it' \
        '== end of job, exit status 0 ==' >"$solution/recorded/main.out"
    echo '// only the starter' >>"$lesson/dot_product.cu"
    check
    expect_status 0
    echo '// as it is!' >"$lesson/helper.h"
    check
    expect_status 1
    expect_line 'recorded/main.out: error: this job ran an earlier helper.h; to record it again, solve it '
    rm "$lesson/helper.h"
    echo '// reworded' >>"$solution/dot_product.cu"
    check
    expect_output 'an earlier dot_product.cu, helper.h;'
}

test_a_measured_question_is_skipped_until_there_is_a_recording() {
    start_without_code
    printf '%s\n' '[question speed]' 'kind = number' 'run = main' 'find = ([0-9]+) GB/s' >>"$solution/key.txt"
    echo 'speed =' >>"$lesson/answers.txt"
    echo 'speed = 900' | tee -a "$solution/README.md" >>"$solution/answers.txt"
    check
    expect_status 0
    expect_line '^SKIPPED 30-dot-product: the question speed'
    mkdir "$solution/recorded"
    printf '%s\n' 'GPU: NVIDIA L40S (sm_89)' '500 GB/s' 'PASSED dot_product on it' \
        '== end of job, exit status 0 ==' >"$solution/recorded/main.out"
    check
    expect_line 'answers.txt:2: error: the key does not pass this'
    sed -i s/500/900/ "$solution/recorded/main.out"
    check
    expect_status 0
    expect_no_output SKIPPED
    sed -i /^PASSED/d "$solution/recorded/main.out"
    check
    expect_line 'recorded/main.out: error: '
}

test_each_kernel_that_gets_the_wrong_verdict_is_named() {
    start
    cp "$lesson/dot_product.cu" "$solution/1_copies.cu"
    cp "$solution/dot_product.cu" "$lesson"
    sed -i 's,^// model: .*,// model: some other reason,' "$solution/wrong/no_guard.cu"
    echo 'not CUDA' >"$solution/wrong/broken.cu"
    printf '// both: error\nnot CUDA\n' >"$solution/wrong/meant.cu"
    sed -i '1i // needs: gpu' "$solution/right/grid_stride.cu"
    check
    expect_status 1
    expect_output "$lesson/dot_product.cu: error: it must fail"
    expect_output "$solution/1_copies.cu: error: it must pass"
    expect_output "$solution/wrong/no_guard.cu:2: error: no line of the checker's report matches"
    expect_output "$solution/wrong/broken.cu: error: it must compile"
    expect_line '^PASSED .*wrong/meant.cu fails'
    expect_line '^SKIPPED .*right/grid_stride.cu'
    expect_line '^FAILED .*errors: 4;'
}

test_a_spec_that_does_not_compile_is_an_error_at_its_line() {
    start
    sed -i '3i not C++' "$solution/spec.cu"
    check
    expect_status 1
    expect_line 'spec.cu:3:'
    expect_line '^FAILED .*errors: 1;'
}

test_an_exercise_of_whole_programs_is_run_before_and_after_it_is_solved() {
    warpshop course new "my course"
    cp -r "$KIT"/tests/install/data/new-exercise/* "my course"
    check
    expect_line '17-squares: note: course.txt does not list it'
    sed -i 's/17-stencil/17/' "my course/course.txt" # the course's own comes first
    check squares
    expect_output 'PASSED 17-squares: the starter compiles, and fails'
    expect_output 'PASSED 17-squares: the solved squares'
    mv "my course"/exercises/17-squares/squares.cu starter.cu
    mv "my course"/{solutions,exercises}/17-squares/squares.cu
    mv starter.cu "my course"/solutions/17-squares/squares.cu
    check squares
    expect_status 1
    expect_output 'error: the starter passes'
    expect_output 'error: the solution fails'
}

test_what_is_no_course_cannot_be_checked() {
    run warpshop course check
    expect_status 2
    start
    check 03
    expect_status 2
    echo 'exercise = 77' >>"my course/course.txt"
    check
    expect_status 2
    expect_line "course.txt:[0-9]+: there is no exercise '77'"
}

test_show_gives_a_solved_file_in_a_sites_words() {
    printf '%s\n' '#!/bin/bash' '#SBATCH --partition={partition}' '#SBATCH {gpu_request}' | tee job.sbatch >bare
    run warpshop course show job.sbatch csd3
    expect_line '^csd3.sbatch$'
    expect_line '^#SBATCH --partition=ampere$'
    run warpshop course show bare csd3
    expect_line '^#SBATCH --partition=ampere$'
    echo 'script = {script}' | tee answers.txt >code.cu
    expect_equal "$(warpshop course show answers.txt gpu)" $'answers.txt\nscript = gpu.sbatch'
    expect_equal "$(warpshop course show code.cu gpu)" $'code.cu\nscript = {script}'
    run warpshop course show absent gpu
    expect_status 2
    run warpshop course show bare nowhere
    expect_status 2
}

run_tests
