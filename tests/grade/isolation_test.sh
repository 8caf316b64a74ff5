#!/bin/bash
# Submissions are other people's code.
# shellcheck source=tests/grade/grade.sh
source "$KIT/tests/grade/grade.sh"

export NVCC=no-nvcc

# with_body: a kernel file whose function is standard input.
with_body() {
    printf '#include <%s.h>\n' stdio stdlib string unistd sys/mman
    echo "void saxpy(int n, float a, const float *x, float *y) { $(cat) }"
}

test_a_submission_sees_no_home_solution_classmate_or_network_even_inside_an_allowed_folder() {
    need_isolation
    export HOME=$PWD/home A_PASSWORD=secret
    mkdir home
    make_course course
    touch home/diary
    submit bob </dev/null
    {
        printf '#define HIDDEN "%s", "%s", "%s", "%s", "%s"\n' "$HOME/diary" "$SOLVED/key.txt" \
            "$PWD"/course/solutions/07-first-kernel/spec.cu "$PWD/class/bob" "$PWD/class-grades/feedback"
        printf '#define OUTSIDE "%s"\n#define NETWORK "%s"\n' "$PWD/made" "$(readlink /proc/self/ns/net)"
        cat "$KIT/tests/grade/data/looks_around.cu"
    } | submit ann
    mkdir -p class-grades/feedback
    run warpshop grade class --course course --allow "$PWD"
    expect_row 'ann,07-first-kernel,10,'
    run warpshop grade class --course course --no-isolation
    expect_row 'ann,07-first-kernel,0,'
}

test_forgers_and_hogs_get_nothing_and_leave_nothing_running() {
    need_isolation
    submit forges <"$KIT/tests/grade/data/forges.cu"
    { echo 'namespace warpshop { enum Message : char {}; void tell(Message, const char *); }' &&
        with_body <<<"warpshop::tell(warpshop::Message('a'), \"right\"); _exit(0);"; } | submit calls
    {
        with_body <<<''
        echo 'extern "C" __attribute__((weak)) int dprintf(int f, const char *form, ...) { _exit(42); }'
        echo 'extern "C" __attribute__((weak)) int __dprintf_chk(int f, int, const char *, ...) { _exit(42); }'
    } | submit listens
    with_body <<<"for (int i = 0; i < 99; i++) if (!fork()) setsid(), execlp(\"sleep\", \"sleep\", \"9$$\", NULL); sleep(50);" |
        submit forks
    with_body <<<'mmap(0, 900 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0); fork(); fork(); fork(); sleep(50);' |
        submit fills
    submit links </dev/null
    ln -sf "$SOLVED/saxpy.cu" class/links/07-first-kernel/saxpy.cu
    submit makes <<<'#include "GNUmakefile"'
    echo "\$(shell touch '$PWD/made')" | tee class/makes/07-first-kernel/{Makefile,GNUmakefile}

    run warpshop grade class 7
    expect_status 0
    for student in forges calls listens forks fills makes; do
        expect_row "$student,07-first-kernel,0,19,graded"
    done
    expect_row 'links,07-first-kernel,,19,not graded,.*it is a link'
    expect_feedback forges 'ended the program early'
    expect_feedback calls 'it calls into the checker'
    expect_feedback listens 'y is wrong'
    expect_feedback forks 'more than 64 processes'
    expect_feedback fills 'more than 4 GiB'
    [[ ! -e made ]]
    run grep -lsax "9$$" -z /proc/[0-9]*/cmdline
    expect_equal "$output" ""
}

test_it_refuses_where_it_cannot_isolate_and_says_how_to_go_on() {
    submit ann <"$SOLVED/saxpy.cu"
    mkdir broken
    printf '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2\nexit 1\n' >broken/bwrap
    chmod +x broken/bwrap
    PATH=$PWD/broken:$PATH run warpshop grade class 7
    expect_status 77
    expect_output 'No permissions to create a new namespace'
    expect_output --no-isolation
    [[ ! -e class-grades/grades.csv ]]

    ln -sf "$(type -P true)" broken/bwrap
    PATH=$PWD/broken:$PATH run warpshop grade class 7
    expect_status 77
    PATH=/nowhere run warpshop grade class 7
    expect_status 77
    expect_output 'bubblewrap is not installed'
}

run_tests
