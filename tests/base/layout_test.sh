#!/usr/bin/env bash
# The command's calls go down the list of parts, with no circle between files.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

PARTS="cli $(sed -n 's/^PARTS := //p' "$KIT/mk/command.mk")"
OBJECTS=$KIT/build/command
[[ $WARPSHOP != */sanitized/* ]] || OBJECTS=${WARPSHOP%/*}

# calls SOURCES OBJECTS: "PART/FILE PART/FILE" for each file that uses another's function or data.
# It goes by the sources, since the object of a file that has gone stays behind.
calls() {
    local part source objects=()
    for part in $PARTS; do
        for source in "$1/$part"/*.c; do
            source=${source#"$1"/}
            [[ ! -f $1/$source ]] || objects+=("${source%.c}.o")
        done
    done
    (cd "$2" && nm -A -P -g "${objects[@]}") | sed 's/\.o: / /' |
        awk '$3 == "U" { uses[$1 " " $2]; next } { home[$2] = $1 }
        END { for (use in uses) { split(use, w); if (w[2] in home) print w[1], home[w[2]] } }' |
        sort -u
}

# includes SOURCES: the same for #include lines, which bring types that leave no trace in an object.
includes() {
    (cd "$1" && grep -rE --include='*.[ch]' '^#include "[a-z]+/' -- *) |
        sed 's/:#include "/ /; s/"$//'
}

# Prints the pairs that go up the list, and fails if there are any.
all_go_down() {
    awk -F '[/ ]' -v parts="$PARTS" 'BEGIN { for (i = split(parts, p, " "); i; i--) rank[p[i]] = i }
        $1 in rank && $3 in rank && rank[$3] < rank[$1] { print "upwards:", $0; bad = 1 }
        END { exit bad }'
}

# plant PART/FILE CALLEE: a file whose one function, named as the file, calls that one.
plant() {
    mkdir -p "${1%/*}"
    echo "void $2(void); void ${1#*/}(void) { $2(); }" >"$1.c"
    "${CC:-gcc}" -c -o "$1.o" "$1.c"
}

test_no_file_calls_or_includes_a_part_above_its_own() {
    need_tool nm
    calls "$KIT/src" "$OBJECTS/src" >pairs
    includes "$KIT/src" >>pairs
    grep -qx 'base/text base/pool' pairs
    grep -qx 'base/text.h base/pool.h' pairs
    all_go_down <pairs
}

test_no_calls_go_round_in_a_circle() {
    need_tool nm
    calls "$KIT/src" "$OBJECTS/src" | tsort >order
    grep -qx base/pool order
}

test_planted_faults_are_found_and_a_stale_object_is_not() {
    need_tool nm
    plant base/low high
    plant lint/high low
    calls . . >pairs
    run all_go_down <pairs
    expect_status 1
    expect_equal "$output" "upwards: base/low lint/high"
    run tsort pairs
    expect_status 1
    rm base/low.c
    expect_equal "$(calls . .)" ""
}

run_tests
