# shellcheck shell=bash
# What the tests of `warpshop grade` share.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"
# shellcheck source=bench/lib/made_up_class.sh
source "$KIT/bench/lib/made_up_class.sh"

# shellcheck disable=SC2034 # for the tests
SOLVED=$KIT/solutions/07-first-kernel

need_isolation() {
    need_tool bwrap
    bwrap --unshare-all --ro-bind / / --proc /proc true || skip "needs a bubblewrap that works here"
}

# submit STUDENT: standard input is their kernel.
submit() {
    mkdir -p "class/$1/07-first-kernel"
    cat >"class/$1/07-first-kernel/saxpy.cu"
}

# expect_row PATTERN: a row of the sheet starts so.
expect_row() {
    cat class-grades/grades.csv
    grep -qE "^$1" class-grades/grades.csv || fail "expected a row that starts: $1"
}

# expect_feedback STUDENT TEXT
expect_feedback() {
    run cat "class-grades/feedback/$1.txt"
    expect_output "$2"
}
