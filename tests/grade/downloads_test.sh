#!/bin/bash
# Finding each student's work in a real download, and the reports. The course has no kernel.
# shellcheck source=tests/grade/grade.sh
source "$KIT/tests/grade/grade.sh"

make_quiz() {
    need_isolation
    mkdir -p class course/{exercises,solutions}/30-quiz
    printf 'format = 1\ntitle = Quiz\nexercise = 30\nexercise = 01\n' >course/course.txt
    cat >course/solutions/30-quiz/key.txt <<'END'
title = Quiz
minutes = 5
[run main]
[question warp_size]
kind = number
answer = 32
points = 2.5
[question word]
kind = text
answer = kernel
[question extra]
kind = number
answer = 1
optional = yes
[question speed]
kind = number
run = main
find = ^Speed: ([0-9]+)
END
}

# sheet PATH [WORD]: a right sheet, or one with a wrong word.
sheet() {
    mkdir -p "$(dirname -- "$1")"
    printf 'warp_size = 32\nword = %s\nspeed = 9\n' "${2:-kernel}" >"$1"
}

grade() { run warpshop grade class 30 --course course "$@"; }

test_stray_folders_and_names_make_no_difference() {
    make_quiz
    sheet class/plain/30-quiz/answers.txt
    printf 'Speed: 9\nPASSED\n== end of job, exit status 0 ==\n' >class/plain/30-quiz/quiz-1.out
    sheet class/plain/30-quiz/old/answers.txt wrong
    sheet "class/Zoë O'Neil_41_assignsubmission_file_/hw 1/30_Quiz/Answers.txt.txt"
    sheet class/flat/answers.txt
    sheet class/flat/__MACOSX/30-quiz/answers.txt wrong
    sheet "class/Al Bo_52_assignsubmission_file_answers.txt"
    sheet class/doejo_LATE_77_1234_answers-1.txt
    sheet "class/Quiz 1_ab12_attempt_2027-01-05-10-00-00_answers.txt"
    sheet packed/gpu-course/30-quiz/answers.txt
    tar -czf class/tarred.tar.gz -C packed gpu-course
    mkdir class/nested class/__MACOSX
    tar -cf "class/nested/my work.tar" -C class tarred.tar.gz
    touch class/index.html class/.DS_Store class/tarred.pdf
    grade
    expect_status 0
    expect_output "index.html is nobody's submission"
    for student in plain '"Zoë O.Neil_41.*"' flat '"?Al Bo_52"?' doejo_77 ab12 tarred nested; do
        expect_row "$student,30-quiz,3.5,3.5,graded,,,\"run main; question speed\""
    done
    expect_row 'plain,.*30-quiz was marked, and not 30-quiz/old'
    expect_equal "$(wc -l <class-grades/grades.csv)" 9
}

test_a_zip_is_unpacked() {
    make_quiz
    need_tool unzip
    need_tool python3
    sheet 30-quiz/answers.txt
    python3 -m zipfile -c class/ann.ZIP 30-quiz
    grade
    expect_row 'ann,30-quiz,3.5,'
}

test_one_working_copy_or_tarball_is_one_student() {
    make_quiz
    sheet mine/30-quiz/answers.txt
    tar -czf ann.tar.gz mine
    for path in mine ann.tar.gz; do
        warpshop grade "$path" --course course --csv - >sheet.csv
        expect_equal "$(marks_in sheet.csv)" "${path%%.*},30-quiz,3.5,3.5,graded"
    done
}

test_what_is_in_doubt_has_no_mark_and_its_row_says_why() {
    make_quiz
    sheet class/two/monday/30-quiz/answers.txt
    sheet class/two/friday/30-quiz/answers.txt wrong
    sheet "class/forms/30-quiz/answers (1).txt"
    sheet "class/forms/30-quiz/answers (2).txt" wrong
    sheet class/renamed/30-quiz/mine.txt
    sheet class/other/01-first-job/answers.txt
    sheet class/wide/30-quiz/answers.txt
    sed -i 's/./&\x00/g' class/wide/30-quiz/answers.txt
    sheet class/misspelt/30-quiz/answers.txt
    sed -i s/warp_size/warp_sise/ class/misspelt/30-quiz/answers.txt
    sheet class/hedged/30-quiz/answers.txt
    echo 'word = grid' >>class/hedged/30-quiz/answers.txt
    sheet class/large/30-quiz/answers.txt
    truncate -s 4M class/large/data{1..17}
    echo text | tee class/{rar.rar,report.PDF,essay.docx}
    ln -s nowhere class/lost
    grade
    expect_status 0
    expect_row 'two,30-quiz,,3.5,unreadable,.*friday/30-quiz differs from monday/30-quiz'
    expect_row 'forms,30-quiz,,3.5,not graded,.*could be any of'
    expect_row 'renamed,30-quiz,,3.5,not graded,.*but there is 30-quiz/mine.txt'
    expect_row 'other,30-quiz,,3.5,missing,.*among 01-first-job'
    expect_row 'wide,30-quiz,,3.5,not graded,.*UTF-8'
    expect_row 'misspelt,30-quiz,,3.5,not graded,.*misspelt warp_size'
    expect_row 'hedged,30-quiz,2.5,3.5,graded'
    expect_row 'large,30-quiz,,3.5,unreadable,.*64 MiB'
    expect_row 'rar,30-quiz,,3.5,unreadable'
    expect_row 'report,30-quiz,,3.5,missing,.*among report.PDF'
    expect_row 'essay,30-quiz,,3.5,missing,.*among essay.docx'
    expect_row 'lost,30-quiz,,3.5,unreadable'
    grep -qx 'two,,' class-grades/gradebook.csv
    grep -qx 'hedged,2.5,2.5' class-grades/gradebook.csv
}

test_an_archive_writes_nothing_outside_its_own_copy() {
    make_quiz
    sheet made/answers.txt
    tar -cPf class/climbs.tar --transform="s,^,../../../../../..$PWD/," made
    ln -s "$PWD" link
    tar -cf class/links.tar link
    tar -rf class/links.tar --transform='s,^,link/,' made
    rm -r made
    grade
    expect_status 0
    [[ ! -e made ]]
    expect_row 'climbs,30-quiz,,'
    expect_row 'links,30-quiz,,'
}

test_students_text_stays_text_in_the_sheet_the_feedback_and_the_json() {
    make_quiz
    need_tool python3
    local student=$'=1+1, "x"\\\e[2J'
    sheet "class/$student/30-quiz/answers.txt" $'a"b\\c\e[2J\xff\tz'
    grade --json results --csv marks.csv
    expect_no_output $'\e'
    python3 - "$student" <<'END'
import csv, json, sys
rows = list(csv.DictReader(open("marks.csv")))
assert [(row["student"][:5], row["points"]) for row in rows] == [("'=1+1", "2.5")], rows
results = json.load(open(f"results/{sys.argv[1]}/results.json"))
assert results["score"] == 2.5
assert [(test["score"], test["max_score"]) for test in results["tests"]] == [(2.5, 2.5), (0, 1)]
assert 'a"b\\c' in results["tests"][1]["output"]
END
    expect_feedback "$student" 'question word: 0 of 1'
    expect_no_output $'\e'
}

test_a_job_script_is_marked_for_the_instructors_site_and_left_out_with_none() {
    make_quiz
    warpshop init class/ann --site brighton --course course
    warpshop init class/bob --site brighton --course course
    cp "$KIT"/solutions/01-first-job/{gpu_test.job,slurm_gpu} class/ann/01-first-job
    run warpshop grade class 1 --course course --site brighton
    expect_feedback ann 'script gpu_test.job: 1 of 1'
    expect_feedback bob 'script slurm_gpu: 0 of 1'
    run warpshop grade class 1 --course course --site gpu
    expect_feedback ann 'script gpu_test.job: 0 of 1'
    run warpshop grade class 1 --course course
    expect_feedback ann 'give --site'
}

test_bad_usage_is_refused() {
    make_quiz
    for words in nowhere class 'course 99' 'course --cpu --gpu' 'course --jobs 0' \
        'course --csv no/such.csv' 'course --allow nowhere'; do
        read -ra words <<<"$words"
        run warpshop grade "${words[@]}"
        expect_status 2
    done
    sheet class/ann/30-quiz/answers.txt
    sed -i 's/^points = 2.5/points = -1/' course/solutions/30-quiz/key.txt
    grade
    expect_status 2
    expect_output 'key.txt:7: points must be'
}

run_tests
