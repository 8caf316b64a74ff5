# shellcheck shell=bash
# A small kit with the course in data/, for tests of the commands. $WARPSHOP becomes its command.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"

FIXTURE="$SCRATCH/a kit"
mkdir "$FIXTURE"
cp -r "$KIT"/tests/course/data/{course.txt,exercises,solutions} "$WARPSHOP" "$FIXTURE"
cp "$KIT/exercises/course.mk" "$FIXTURE/exercises"
ln -s "$KIT"/{Makefile,mk,src,jobs,build} "$FIXTURE"
WARPSHOP=$FIXTURE/warpshop

# enter_copy EXERCISE [OPTION...]: makes a working copy with a space in its name, and goes in.
enter_copy() {
    warpshop init "my work" --site brighton "${@:2}"
    cd "my work/$1" || exit
}

# write_output JOB STATUS LINE...: an output of 01-adding's job, with no end marker if STATUS is -.
write_output() {
    {
        echo "Job $1 on node11 at noon"
        echo "source: $(cksum add.cu)"
        printf '%s\n' "${@:3}"
        [[ $2 == - ]] || echo "== end of job, exit status $2 =="
    } >"add-$1.out"
}

# Both of its outputs, and its answers.
solve_adding() {
    local device="GPU: ${DEVICE:-NVIDIA L40S} (sm_89)"
    write_output 7 0 "$device" '256 threads' 'memory: 46068 MiB' 'PASSED the sum is 3'
    write_output 8 1 "$device" '2048 threads' 'FAILED launch: invalid argument'
    printf 'node = node11\nmemory = 48 GB\nwhy = b\n' >answers.txt
}
