#!/bin/bash
# warpshop class, and the records that it reads, on the small course in data/.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"
source "$KIT/tests/lib/sandbox.sh"

# join_class FOLDER ANSWER: a student who has checked 01-adding, with that answer to `why`.
join_class() (
    mkdir -p -m 1777 class
    warpshop init --site brighton --class class -- "$1"
    cd "./$1/01-adding" || exit
    solve_adding "NVIDIA L40S"
    sed -i "s/why = b/why = $2/" answers.txt
    warpshop check || true
)

record_of() { grep -lF "copy = $1" class/*.record; }

test_the_room_shows_who_is_stuck_longest_and_on_what() {
    run join_class one b
    expect_output 'Your progress is shared with your instructor'
    join_class two a
    join_class three a
    sed -i "s/^failing_since = .*/failing_since = $(($(date +%s) - 1500))/" "$(record_of two)"
    run warpshop class class
    expect_status 0
    expect_equal "${output%%$'\n'*}" '3 students: 2 failing, 1 working, 0 finished, 0 not begun'
    expect_line '\(one\) +P +\. '
    expect_line '\(two\) +F +\. '
    expect_line 'passed, of 3 +1 +0'
    expect_line '^ +2 +01-adding +question why'
    expect_output 'not tamper-proof'
    [[ $(grep -A2 '^Failing longest' <<<"$output" | tail -n 1) == *'(two)'*' 25 min'* ]]
}

# crowd COPY CAUSE: 120 records, of which the last has failed longest. Each has a cause of its own too.
crowd() {
    local record number
    join_class one a
    record=$(grep -v '^id = \|^copy = ' class/*.record)
    rm class/*.record
    for ((number = 1; number <= 120; number++)); do
        printf 'id = %d\ncopy = %s\n%s\n' "$number" "$number$1" \
            "${record/cause = question why/cause = $2$'\n'cause = $number$2}" >"class/$UID-$number.record"
    done
    sed -i 's/^failing_since = .*/failing_since = 1000/' "class/$UID-120.record"
}

test_who_is_stuck_fills_the_first_screen_whatever_their_names_and_causes() {
    crowd "$(printf '漢%.0s' {1..12})" "$(printf 'a\t漢\033%.0s' {1..12})"
    touch class/broken.record
    run warpshop class class
    mapfile -t lines <<<"$output"
    expect_equal "${lines[0]}" '120 students: 120 failing, 0 working, 0 finished, 0 not begun'
    expect_equal "${lines[1]}" 'Failing longest (10 of 120)'
    [[ ${lines[3]} == *' days '* && ${lines[13]} == 'Commonest causes'* && ${lines[14]} == '  120  01-adding  a '* ]]
    expect_equal "${lines[24]}${lines[25]}" 'Who has done what'
    expect_equal "$(grep -cE '\) +F +\. ' <<<"$output")" 120
    expect_output 'passed over'
    # In bytes, with two for each wide character.
    (($(head -n 24 <<<"${output//漢/..}" | LC_ALL=C wc -L) <= 80))
}

test_the_page_is_replaced_whole_until_it_is_interrupted() {
    crowd '' 'question why'
    ln -s served.html page.html
    timeout 60 "$WARPSHOP" class class --html page.html --refresh 1 >said &
    eventually grep -q Ctrl-C said
    ln served.html being-read.html
    rm "class/$UID-1.record"
    eventually grep -q '<h1>119 students' page.html
    kill -INT $!
    wait $! || status=$?
    expect_status 130
    grep -q '<h1>120 students' being-read.html
    [[ -L page.html ]]
    output=$(<page.html)
    expect_output '<meta http-equiv="refresh" content="1">'
    expect_line '^<p>At 20[-0-9]+ [:0-9]+ UTC'
    expect_no_output '<script'
    run warpshop class class --html -
    expect_no_output refresh
}

test_refresh_needs_whole_seconds_and_a_file() {
    mkdir class
    for options in '0 --html page' 'soon --html page' '5' '5 --html -' '5 --html page --csv -'; do
        # shellcheck disable=SC2086
        run timeout 20 "$WARPSHOP" class class --refresh $options
        expect_status 2
        expect_output ': --refresh '
    done
}

test_failing_counts_from_the_first_failure_and_ends_with_a_pass() {
    join_class one a
    sed -i 's/^failing_since = .*/failing_since = 1000/' one/.warpshop/progress
    run warpshop check one/01-adding
    grep -x 'failing_since = 1000' class/*.record
    join_class one b
    run warpshop class class
    expect_no_output 'Failing longest'
}

test_a_record_is_readable_by_all_and_writable_by_one_whatever_the_umask() {
    for mask in 077 000; do
        (umask "$mask" && join_class one b)
        expect_equal "$(stat -c %a class/*.record)" 644
    done
}

test_a_class_folder_that_cannot_be_written_stops_nobody() {
    join_class one b
    rm -r class
    run warpshop check one/01-adding
    expect_status 0
    expect_output 'your instructor cannot see it'
    grep -x 'checks = 2' one/.warpshop/progress
    warpshop init one --class none
    run warpshop check one/01-adding
    expect_no_output instructor
}

test_links_pipes_copies_and_broken_files_are_passed_over() {
    join_class one b
    real=$(record_of one)
    mkfifo class/pipe.record
    mkdir class/folder.record
    ln -s "$PWD/$real" class/link.record
    ln -s /dev/zero class/zero.record
    ln "$real" "class/$UID-0000000000000000.record"
    sed 's/^id = .*/id = 1/' "$real" >"class/$((UID + 1))-1.record"
    sed 's/^id = .*/id = 2/; $d' "$real" >"class/$UID-2.record"
    sed 's/^id = .*/id = 3/; s/^format = 1/format = 2/' "$real" >"class/$UID-3.record"
    truncate -s 1G class/huge.record
    cp "$real" class/.writing-abcdef
    run timeout 60 "$WARPSHOP" class class
    expect_status 0
    expect_line 'passed, of 1 +1'
    expect_equal "$(grep -c 'passed over' <<<"$output")" 9
    expect_output 'from a newer warpshop'
}

test_students_text_stays_text() {
    join_class one a
    join_class '<b>two' a
    sed -i 's/^cause = .*/cause = =HYPERLINK("x")<script>\x1b[2J/' "$(record_of one)"
    run warpshop class class
    expect_output '<script>\x1b[2J'
    warpshop class class --html page.html --csv sheet.csv
    run cat page.html
    expect_output '&#60;script&#62;'
    expect_no_output '<script'
    expect_no_output '<b>'
    expect_no_output 'src='
    run cat sheet.csv
    expect_output ",\"'=HYPERLINK(\"\"x\"\")<script>\\x1b[2J\""
    expect_line '\(one\)",01-adding,failing,1,0,0,0,20'
    expect_equal "$(wc -l <sheet.csv)" 5
}

test_an_empty_missing_or_unsafe_folder_is_explained() {
    run warpshop class class
    expect_status 2
    expect_output 'mkdir -m 1733 class'
    mkdir -m 777 class
    run warpshop class class
    expect_status 0
    expect_output 'Nobody has joined yet'
    expect_output 'chmod +t class'
}

test_an_export_goes_through_a_link_and_into_a_pipe() {
    join_class one b
    touch served.html
    ln -s served.html page.html
    mkfifo pipe
    timeout 20 cat pipe >sheet.csv &
    warpshop class class --html page.html --csv pipe
    wait $!
    [[ -L page.html && -p pipe ]]
    grep -q 'Warpshop class' served.html
    grep -q ',01-adding,passed,' sheet.csv
}

test_a_backup_gets_a_record_of_its_own_whichever_is_used_first() {
    join_class one b
    cp -a one backup
    mkdir elsewhere && cp -a one elsewhere
    warpshop reset backup/01-adding
    warpshop reset elsewhere/one/01-adding
    run warpshop class class --csv -
    expect_equal "$(grep -o ',01-adding,[a-z]*' <<<"$output" | sort | xargs)" ',01-adding,new ,01-adding,new ,01-adding,passed'
    warpshop check one/01-adding
    expect_equal "$(find class -name '*.record' | wc -l)" 3
}

test_a_moved_copy_keeps_its_record_and_an_old_backup_put_back_does_not_take_it() {
    mkdir -m 1777 class
    warpshop init one --site brighton --class class
    cp -a one backup
    mv one moved
    (cd moved/01-adding && solve_adding && warpshop check)
    expect_equal "$(find class -name '*.record' | wc -l)" 1
    rm -r moved && mv backup moved
    warpshop hint moved/02-quiz
    run warpshop class class --csv -
    expect_output ,01-adding,passed,
}

test_an_export_stays_as_private_as_the_file_that_it_replaces() {
    join_class one b
    touch sheet.csv page.html
    chmod 600 sheet.csv page.html
    warpshop class class --csv sheet.csv --html page.html
    expect_equal "$(stat -c %a sheet.csv page.html | xargs)" '600 600'
}

run_tests
