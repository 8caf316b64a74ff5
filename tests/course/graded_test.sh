#!/bin/bash
# Graded exercises: what is installed of them, and what a student is told. Whatever they must not
# read has the word SECRET in it, or is an `answer` line.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

# add_exam ROOT NAME
add_exam() {
    mkdir -p "$1"/{exercises,solutions}/"$2"
    cp "$FIXTURE"/exercises/02-quiz/{README.md,brighton.sbatch} "$1/exercises/$2"
    printf '%s =\n' why count threads >"$1/exercises/$2/answers.txt"
    echo SECRET | tee "$1/solutions/$2"/{README.md,answers.txt} >"$1/solutions/$2/solved.cu"
    echo '// The spec.' >"$1/solutions/$2/spec.cu"
    cat >"$1/solutions/$2/key.txt" <<'END'
# SECRET comment
title = An exam
minutes = 5
[question why]
kind = choice
answer = b
wrong a = SECRET sentence
[question count]
kind = number
answer = 12
nudge = SECRET nudge
[script job]
command = SECRET :: SECRET advice
[run main]
nudge = SECRET nudge
[question threads]
kind = number
run = main
find = ^([0-9]+) threads
[hint]
text = SECRET hint
END
}

# make_course LINE...: ./course, with 01 from the kit and an exam of its own.
make_course() {
    add_exam course 30-exam
    printf '%s\n' 'format = 1' 'title = Ours' 'exercise = 1' 'exercise = exam' "$@" >course/course.txt
}

# ./source is the small kit, with an exam. All that these tests do not run is an empty file.
make_source() {
    mkdir -p source/{jobs,mk,docs,build/{cpu,checker},examples/ours,src/{author,doctor,explain,grade,show}}
    cp -r "$FIXTURE"/{course.txt,exercises,solutions,warpshop} "$KIT/packaging" source
    cp -r "$KIT"/jobs/sites source/jobs
    touch source/{README.md,CHANGELOG.md,LICENSE,mk/exercise.mk,examples/ours/course.txt} \
        source/src/{author/{new-course,figures,quotes},checker,compile,cpu,harness,sandbox} \
        source/src/{doctor/job,explain/catalogue,grade/scripts,show/page.html}
    printf '#!/bin/sh\n' | tee source/packaging/starters >source/packaging/manual
    add_exam source 03-test
}

# installer [NAME=VALUE...] -- ACTION [EX...]: as make would run it, for ./prefix.
installer() {
    local settings=()
    while [[ $1 != -- ]]; do settings+=("$1") && shift; done
    env -C source -u SOLUTIONS -u COURSE -u SITE -u DESTDIR PREFIX="$PWD/prefix" VERSION=1 \
        "${settings[@]}" packaging/install "${@:2}"
}

# The exercises' folders in ./prefix that give something away.
leaks() {
    { grep -RlE 'SECRET|^answer = (b|12)$' "${1:-prefix}" || true; } | { grep -v 01-adding || true; } |
        sed -E 's,.*(lib/warpshop|\.warpshop/kit)/,,; s,/[^/]*$,,' | sort -u | xargs
}

test_a_graded_line_must_name_a_listed_exercise() {
    make_course 'graded = 30' 'graded = adding'
    expect_equal "$(warpshop course graded course | xargs)" '30-exam 01-adding'
    while IFS='|' read -r word message; do
        make_course 'graded = 30' "graded = $word"
        run warpshop course list course
        expect_status 2
        expect_output "course/course.txt:6: $message"
    done <<'END'
quiz|02-quiz is graded, but is not in the course
exan|there is no exercise 'exan'
exam|30-exam is graded already
END
}

test_an_install_holds_no_answers_until_they_are_released() {
    make_source
    make_course 'exercise = 3'
    add_exam source 30-exam
    add_exam source/examples/ours 30-exam
    installer COURSE=../course -- install
    installer -- release 3
    expect_equal "$(leaks)" 'examples/ours/solutions/30-exam installed-course/solutions/30-exam solutions/03-test solutions/30-exam'
    prefix/bin/warpshop init work --site brighton

    printf 'graded = %s\n' 3 30 >>course/course.txt
    sed -i 's/^why =/& b/' course/exercises/30-exam/answers.txt
    run installer COURSE=../course -- install
    expect_output 'answers.txt has answers'
    sed -i 's/ b$//' course/exercises/30-exam/answers.txt
    installer COURSE=../course SOLUTIONS=yes -- install
    run prefix/bin/warpshop init work --update
    expect_no_output trial
    expect_equal "$(leaks)$(leaks work)" ''
    expect_equal "$(echo prefix/lib/warpshop/installed-course/solutions/30-exam/* | xargs basename -a | xargs)" 'key.txt spec.cu'
    work/warpshop solution 1
    run work/warpshop hint 3
    expect_status 77
    run work/warpshop course check prefix/lib/warpshop/installed-course
    expect_status 1
    expect_output 'with no answers or hints to prove'

    installer -- release 30
    installer -- install
    expect_equal "$(leaks)" installed-course/solutions/30-exam
    work/warpshop hint 30
    work/warpshop solution 30
    echo 'why = a' >work/30-exam/answers.txt
    run work/warpshop check 30
    expect_output 'SECRET sentence'

    installer SOLUTIONS=no -- install
    expect_equal "$(leaks)" ''
    installer SOLUTIONS=yes -- install
    expect_equal "$(leaks)" ''
}

test_the_kits_own_course_can_grade() {
    make_source
    echo 'graded = test' >>source/course.txt
    installer -- install
    run prefix/bin/warpshop init work --site brighton
    expect_no_output trial
    expect_equal "$(leaks)$(leaks work)" ''
    installer -- release test
    work/warpshop hint 3
    installer SOLUTIONS=yes -- install
    expect_equal "$(leaks)" solutions/03-test
}

test_only_the_owner_may_try_a_course_that_is_not_installed() {
    make_course 'graded = 30'
    run warpshop init trial --site brighton --course course
    expect_line '^note: this copy is your trial'
    echo 'unsigned geteuid(void) { return 54321; }' | cc -shared -fPIC -xc -o stranger.so -
    local stranger=(env ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD="$PWD/stranger.so" "$WARPSHOP")
    for words in 'work --site brighton --course course' 'trial --update'; do
        # shellcheck disable=SC2086
        run "${stranger[@]}" init $words
        expect_status 2
        expect_output 'your instructor must install it'
    done
    [[ ! -e work ]]
    "${stranger[@]}" course scratch course scratch brighton
    (cd course && warpshop hint 30) | grep 'SECRET hint'
    sed -i /graded/d course/course.txt
    "${stranger[@]}" init work --site brighton --course course
}

enter_exam() {
    make_course 'graded = 30'
    enter_copy 30-exam --course course
}

test_there_is_no_hint_or_solution() {
    enter_exam
    for command in hint solution; do
        run warpshop "$command"
        expect_status 77
        expect_output '30-exam is graded'
    done
    run warpshop check
    expect_line '^FAILED not answered yet in answers.txt: why, count'
    expect_line '^FAILED brighton.sbatch: you have not edited it yet'
    expect_line '^FAILED 30-exam: 5 to do$'
    run warpshop list
    expect_line '^30-exam .* graded; started$'
    expect_line '^01-adding .* Adding$'
}

test_right_and_wrong_work_is_told_the_same() {
    enter_exam
    printf '%s\n' '256 threads' 'PASSED' '== end of job, exit status 0 ==' >quiz-7.out
    printf '%s\n' 'why = a' 'count = 13' 'threads = 256' >answers.txt
    echo 'echo wrong' >>brighton.sbatch
    run warpshop check
    expect_status 0
    expect_line '^SKIPPED answered; marked when graded: why, count, brighton.sbatch$'
    expect_equal "${output##*$'\n'}" '30-exam is ready to hand in: 2 passed, 3 to be marked when graded'
    printf '%s\n' 'why = b' 'count = 12' 'threads = 256' >answers.txt
    echo 'echo SECRET' >>brighton.sbatch
    expect_equal "$(warpshop check 2>&1)" "$output"
    (cd ../01-adding && solve_adding && warpshop check)
    run warpshop list
    expect_line '^30-exam .* graded; ready to hand in$'
    expect_no_output 'Next:'

    printf '%s\n' 'why = a or b' 'count = 12' 'threads = 7' >answers.txt
    sed -i 's/--time=/--tmie=/' brighton.sbatch
    run warpshop check
    expect_status 1
    expect_output 'why = a or b: give one answer'
    expect_output 'threads = 7 does not agree'
    expect_line 'brighton.sbatch:5: error'
    expect_no_output SECRET
    run warpshop list
    expect_line '^30-exam .* graded; not right yet$'
}

run_tests
