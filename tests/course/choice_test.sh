#!/bin/bash
# A course outside the kit: its course.txt, and the working copies that follow it.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

# choose WORD...: what "our course" lists.
choose() {
    mkdir -p "our course"/{exercises,solutions}
    { printf 'format = 1\ntitle = Ours\n' && printf 'exercise = %s\n' "$@"; } >"our course/course.txt"
}

# own NAME [ROOT]: an exercise with one question, which says whose it is.
own() {
    local root=${2:-our course}
    mkdir -p "$root"/{exercises,solutions}/"$1"
    printf '# %s\n\nIn %s.\n' "$1" "$root" | tee "$root/solutions/$1/README.md" >"$root/exercises/$1/README.md"
    echo 'warp =' >"$root/exercises/$1/answers.txt"
    printf '%s\n' "title = In $root" 'minutes = 5' '[question warp]' 'kind = number' 'answer = 32' \
        '[hint]' 'text = Load {cuda_module}.' >"$root/solutions/$1/key.txt"
}

listed() { "$@" list | grep -oE '^[0-9]{2}-[a-z]+' | xargs; }
take() { warpshop init work --site gpu --course "our course" "$@"; }

test_a_copy_follows_the_choice_and_order_of_its_course() {
    own 30-warps
    own 31-draft
    choose 30 QUIZ
    sed -i 's/$/\r/' "our course/course.txt"
    before=$(find "our course" -printf '%p %T@\n')
    take
    expect_equal "$(cd work && echo [0-9]*)" '02-quiz 30-warps'
    expect_equal "$(listed work/warpshop)" '30-warps 02-quiz'
    run work/warpshop check 1
    expect_status 2
    expect_output "there is no exercise '1'"
    echo 'warp = 32' >work/30-warps/answers.txt
    warpshop check work/30-warps
    run work/warpshop list
    expect_output 'Next: read 02-quiz'
    run work/warpshop hint warps
    expect_output "Load $(sed -n 's/^cuda_module = //p' "$KIT/jobs/sites/gpu.site")."
    run work/warpshop solution 30
    expect_output 'In our course.'
    work/warpshop reset 30
    grep -x 'warp =' work/30-warps/answers.txt
    expect_equal "$(find "our course" -printf '%p %T@\n')" "$before"
}

test_a_mistake_in_the_list_names_its_line_and_makes_no_copy() {
    own 01-mine
    own 30-twin
    own 31-twin
    mkdir "our course/exercises/40-half"
    while IFS='|' read -r words said; do
        read -ra words <<<"$words"
        choose "${words[@]}"
        run take
        expect_status 2
        expect_output "our course/course.txt:$said"
        [[ ! -e work ]]
    done <<'END'
2 quizz|4: there is no exercise 'quizz' in this course's exercises/ or the kit's; did you mean 'quiz'?
2 02-quiz|4: 02-quiz is listed already
01-adding mine|4: 01-mine has the number of 01-adding
twin|3: 'twin' could be 30-twin or 31-twin
../01-adding|3: there is no exercise
END
    choose 40
    run take
    expect_line 'course.txt:3: .*40-half has no twin in solutions/'
    while IFS='|' read -r edit said; do
        choose 2
        sed -i "$edit" "our course/course.txt"
        run take
        expect_status 2
        expect_output "course.txt:$said"
    done <<'END'
/^format/d|1: it does not say which format
1s/.*/\nformat = 2\nnovelty = yes/|2: it has format 2, from a newer warpshop
/^title/d|1: a course needs a line 'title
/^exercise/d|1: it lists no exercise
s/^exercise/exercises/|3: unknown name 'exercises'
END
    run warpshop init work --course nowhere
    expect_output "'nowhere' is not a course"
}

test_a_key_of_a_newer_format_is_refused() {
    own 30-warps
    choose 30
    sed -i '1i format = 2\nnovelty = yes' "our course/solutions/30-warps/key.txt"
    run take
    expect_status 2
    expect_output 'key.txt:1: it has format 2, from a newer warpshop'
}

test_what_a_later_kit_adds_changes_no_course() {
    cp -a "$FIXTURE" kit
    WARPSHOP=$PWD/kit/warpshop
    own 30-warps
    own 31-lanes
    choose 1 30 lanes
    take
    for name in 30-warps 30-other 17-lanes; do own $name kit; done
    take --update
    expect_equal "$(listed work/warpshop)" '01-adding 30-warps 31-lanes'
    grep 'In our course' work/30-warps/README.md
    expect_equal "$(listed warpshop)" '01-adding 02-quiz 17-lanes 30-other 30-warps'
    run warpshop hint 30
    expect_output "'30' could be 30-other or 30-warps"
}

test_an_update_brings_corrections_and_new_exercises() {
    own 30-warps
    choose 30
    take
    echo 'warp = 32' >work/30-warps/answers.txt
    echo 'Corrected.' >>"our course/exercises/30-warps/README.md"
    own 31-lanes
    choose 31 1 30
    run work/warpshop list
    expect_output 'an update is waiting'
    (cd work && ./warpshop init --update)
    grep Corrected work/30-warps/README.md
    work/warpshop check 30
    expect_equal "$(cd work && echo [0-9]*)" '01-adding 30-warps 31-lanes'
}

test_a_course_that_has_moved_is_found_again_with_nothing_lost() {
    own 30-warps
    choose 30
    take
    echo 'warp = 32' >work/30-warps/answers.txt
    mv "our course" moved
    for command in list 'check 30' 'init work --update'; do
        # shellcheck disable=SC2086
        run work/warpshop $command
        expect_status 2
        expect_line "course was in .*/our course, .* --course FOLDER"
    done
    work/warpshop init work --course moved
    work/warpshop check 30
}

test_a_copy_changes_its_course_only_with_update() {
    own 30-warps
    choose 30
    warpshop init work --site gpu
    run take
    expect_status 2
    expect_output 'add --update to move it'
    take --update
    expect_equal "$(listed work/warpshop)" 30-warps
    [[ -f work/01-adding/add.cu ]]
    warpshop init work --update --course "$FIXTURE"
    expect_equal "$(listed work/warpshop)" '01-adding 02-quiz'
}

test_a_copy_whose_links_were_followed_still_works() {
    own 30-warps
    choose 30
    take
    rm work/.warpshop/kit
    cp -rL work laptop
    run warpshop init laptop --update
    expect_output 'corrections do not reach it'
    expect_equal "$(listed laptop/warpshop)" 30-warps
    warpshop init laptop --update --course "our course"
    [[ -L laptop/.warpshop/course && -d laptop/.warpshop/course.kept-1 ]]
}

test_a_course_is_not_made_into_a_working_copy() {
    own 30-warps
    choose 30
    for folder in "our course" "our course/exercises"; do
        run warpshop init "$folder" --site gpu --course "our course"
        expect_status 2
        expect_output 'is part of the course in'
    done
}

test_links_in_a_lesson_follow_the_course() {
    own 30-warps
    cat >>"our course/exercises/30-warps/README.md" <<'END'
See [the quiz](../02-quiz/README.md#top) and [adding](../01-adding/README.md).

Next: [02](../02-quiz/README.md), or
something else.
END
    choose 30 1
    take
    grep -xF 'See the quiz and [adding](../01-adding/README.md).' work/30-warps/README.md
    expect_equal "$(tail -n 1 work/30-warps/README.md)" 'Next: [01-adding](../01-adding/README.md).'
    choose 2 30
    take --update
    grep -F '[the quiz](../02-quiz/README.md#top) and adding.' work/30-warps/README.md
    expect_equal "$(tail -n 1 work/30-warps/README.md)" 'That was the last exercise.'
}

test_scripts_and_lessons_take_the_words_of_the_site() {
    own 30-warps
    own 31-bare
    choose 30 31
    echo '[run main]' | tee -a "our course"/solutions/*/key.txt
    cp "$KIT/src/author/new-exercise/exercises/job.sbatch" "our course/exercises/30-warps"
    # shellcheck disable=SC2016
    echo 'echo "${partition}"' >>"our course/exercises/30-warps/job.sbatch"
    echo 'module load {python_module}' >>"our course/exercises/30-warps/job.sbatch"
    echo 'Submit {script} to {partition}.' >>"our course/exercises/30-warps/README.md"
    take
    grep -x 'Submit gpu.sbatch to gpu.' work/30-warps/README.md
    # shellcheck disable=SC2016
    grep -xF 'echo "${partition}"' work/30-warps/gpu.sbatch
    grep -F './bare ' work/31-bare/gpu.sbatch
    for script in work/*/gpu.sbatch; do
        grep -x '#SBATCH --partition=gpu' "$script"
        warpshop lint --site gpu "$script"
    done
    expect_equal "$(grep -rli brighton work/3* || true)" ''
    grep -F "$(sed -n 's/^python_setup = //p' "$KIT/jobs/sites/gpu.site" | tail -n 1)" work/30-warps/gpu.sbatch
    run warpshop run "our course/exercises/30-warps"
    expect_status 2
    expect_output 'a job is run from a working copy'
}

test_the_class_is_shown_for_its_course() {
    own 30-warps
    choose 30 2
    mkdir -m 1777 class
    take --class class
    work/warpshop hint 30
    run warpshop class class
    expect_output '--course DIR names another'
    run warpshop class class --course "our course" --csv -
    expect_equal "$(cut -d , -f 2 <<<"$output" | xargs)" 'exercise 30-warps 02-quiz'
}

run_tests
