#!/bin/bash
# `warpshop watch`, on the small course in tests/course/data.
# shellcheck source=tests/course/fixture.sh
source "$KIT/tests/course/fixture.sh"

# eventually COMMAND...
eventually() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        ! "$@" || return 0
        sleep 0.1
    done
    cat "${log:-/dev/null}"
    fail "this never held: $*"
}

# With no terminal. Keys go to descriptor 3, and a Slurm that only takes notes is on the PATH.
start_watching() {
    local program
    log=$case_folder/log calls=$case_folder/calls
    mkdir "$case_folder/bin"
    for program in sbatch squeue; do
        printf '#!/bin/sh\necho %s >>"%s"\n[ %s = squeue ]\n' "$program" "$calls" "$program" >"$case_folder/bin/$program"
        chmod +x "$case_folder/bin/$program"
    done
    mkfifo "$case_folder/keys"
    PATH=$case_folder/bin:$PATH "$WARPSHOP" watch <"$case_folder/keys" >"$log" 2>&1 &
    watcher=$!
    trap 'kill "$watcher" 2>/dev/null || true' EXIT
    exec 3>"$case_folder/keys"
}

has_pages() { [[ $(grep -c '^h hint' "$log") == "$1" ]]; }

# page N: waits for the Nth, and puts it in $output.
page() {
    eventually has_pages "$1"
    output=$(awk -v wanted="$1" '/^== [0-9]/ { n++ } n == wanted' "$log")
    echo "$output"
}

test_each_save_shows_the_next_thing_alone_and_a_pass_moves_on() {
    enter_copy 01-adding
    start_watching
    page 1
    expect_line '^FAILED adding: there is no output'
    expect_no_output 'too many threads'
    expect_no_output 'not answered'
    # As an editor that writes a new file does it, keeping the old one's size and time.
    printf 'node = node11\nmemory = 48 GB\nwhy = a\n' >.new && mv .new answers.txt
    page 2
    expect_line 'why = a is not right'
    expect_no_output 'no output'
    sed 's/why = a/why = b/' answers.txt >.new && touch -r answers.txt .new && cat .new >answers.txt
    touch -r .new answers.txt
    page 3
    expect_no_output 'is not right'
    solve_adding
    eventually grep -q '^== 02-quiz' "$log"
    grep -q '^PASSED 01-adding: 5 passed' "$log"
    grep -q '^Now read .*02-quiz/README.md' "$log"
    echo q >&3
    wait "$watcher"
    ! grep sbatch "$calls" || fail "it submitted a job unasked"
}

test_litter_starts_no_check_and_keys_ask_for_a_hint_and_the_job_that_is_due() {
    enter_copy 01-adding
    write_output 7 0 'GPU: NVIDIA L40S (sm_89)' '256 threads' 'memory: 46068 MiB' 'PASSED the sum is 3'
    start_watching
    page 1
    expect_line '^FAILED not answered yet in answers.txt: node$'
    mkdir build && touch build/add .add.cu.swp add.cu~ '#add.cu#'
    echo h >&3
    eventually grep -q '^Hint 1 of 2' "$log"
    printf g >&3
    eventually grep -q 'run 01 refused$' "$log"
    printf q >&3
    wait "$watcher"
    grep -qx 'checks = 1' ../.warpshop/progress
}

test_outside_an_exercise_it_takes_the_first_that_has_not_passed() {
    enter_copy 01-adding
    solve_adding
    warpshop check
    cd ..
    start_watching
    page 1
    expect_line '^== 02-quiz'
    printf n >&3
    wait "$watcher"
    grep -q 'No later exercise is left' "$log"
}

terminal() { tmux -S "$case_folder/tmux" "$@"; }
screen_has() { terminal capture-pane -p | grep -q -- "$1"; }
is_as_found() {
    rm -f ../now
    terminal send-keys 'stty -g >../now' Enter
    eventually test -s ../now
    cmp ../found ../now
    expect_equal "$(terminal display -p '#{alternate_on} #{cursor_flag}')" '0 1'
    screen_has 'what was there'
}

test_a_terminal_is_left_as_it_was_found_after_q_ctrl_c_and_ctrl_z() {
    local key
    need_tool tmux
    enter_copy 01-adding
    trap 'terminal kill-server' EXIT
    terminal -f /dev/null new-session -d -x 80 -y 40 'bash --norc --noediting'
    terminal send-keys 'stty -g >../found; echo what was "there"' Enter
    eventually screen_has 'what was there'
    for key in q C-c C-z; do
        terminal send-keys '../warpshop watch' Enter
        eventually screen_has '^FAILED adding'
        ! screen_has 'what was there' || fail "it drew over what was there"
        terminal send-keys "$key"
        eventually screen_has 'what was there'
        sleep 0.3
        is_as_found
    done
    terminal send-keys fg Enter
    eventually screen_has '^FAILED adding'
    terminal send-keys q
}

CASE_RUNNER=start_case run_tests
