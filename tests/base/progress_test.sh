#!/bin/bash
# What a build shows, tried with the kit's own rules on a command of two small files.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

unset MAKEFLAGS MAKELEVEL V SANITIZE

a_small_kit() {
    mkdir -p mk src/cli
    cp "$KIT"/Makefile .
    cp "$KIT"/mk/{cuda.mk,command.mk,progress.mk,progress} mk
    echo 'int main(void) { return 0; }' >src/cli/main.c
    echo "${1:-int other;}" >src/cli/other.c
}

# on_a_terminal COMMAND: $output has < for each return to the margin, and ~ for each erasing.
on_a_terminal() {
    need_tool script
    output=$(TERM=xterm script -qec "$1" /dev/null </dev/null | sed 's/\r$//; s/\r\x1b\[K/~/g; s/\r/</g') || true
    echo "$output"
}

test_a_log_has_one_line_for_a_part_and_none_if_it_is_up_to_date() {
    a_small_kit
    expect_equal "$(make -j2 warpshop 2>&1)" 'Building the command'
    ./warpshop
    run make warpshop
    expect_no_output Building
}

test_a_terminal_has_one_line_that_counts_and_is_then_erased() {
    a_small_kit
    on_a_terminal 'make warpshop'
    expect_equal "$output" '~Building the command: 1 of 2<~Building the command: 2 of 2<~~Linking the command<~'
}

test_a_warning_is_whole_and_starts_on_a_clean_line() {
    a_small_kit 'static int idle;'
    on_a_terminal 'make -j2 warpshop'
    expect_line '~src/cli/other.c:1:12: warning: .*idle'
    expect_line '\| static int idle;$'
}

test_an_error_stops_the_build_and_goes_to_standard_error() {
    a_small_kit 'int broken = ;'
    make warpshop 2>errors && fail "it was built"
    grep '^src/cli/other.c:1:14: error: ' errors
}

test_s_is_silent_but_for_warnings() {
    a_small_kit
    expect_equal "$(make -s warpshop 2>&1)" ''
    echo 'static int idle;' >src/cli/other.c
    run make -sB warpshop
    expect_output warning
}

test_n_and_V_show_the_commands() {
    a_small_kit
    for option in -n V=1; do
        run make "$option" warpshop
        expect_line ' -std=c11 .* src/cli/other.c$'
        expect_no_output mk/progress
        expect_no_output Building
    done
}

test_every_part_of_the_kit_shows_progress() {
    cp -R "$KIT"/{Makefile,mk,src} .
    mkdir -p tests/{lib,one}
    touch tests/lib/test.c tests/one/one_test.c
    run make -j2 CC=true CXX=true checker build/command/tests/one/one_test \
        build/cpu/{runtime.o,translate}
    expect_equal "$(grep -v '^make' <<<"$output" | LC_ALL=C sort | xargs)" \
        'Building the CPU model Building the checker Building the command Building the tests'
}

run_tests
