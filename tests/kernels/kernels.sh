# shellcheck shell=bash
# What the kernel checker's tests share. In a solution's wrong/ and right/ kernels, the lines
# `// both:`, `// model:` and `// gpu:` are patterns that the checker's output must have there.
# shellcheck source=tests/lib/test.sh
source "$KIT/tests/lib/test.sh"
# shellcheck source=bench/lib/specs.sh
source "$KIT/bench/lib/specs.sh"

# shellcheck disable=SC2034 # for the tests
RUNGS=("$KIT"/solutions/*/[0-9]*_*.cu) WRONG=("$KIT"/solutions/*/wrong/*.cu) RIGHT=("$KIT"/solutions/*/right/*.cu)

# solution_of FILE: the folder that holds it, or holds its wrong/ or right/.
solution_of() { sed -E 's,(/wrong|/right)?/[^/]*$,,' <<<"$1"; }

# sample NN/PATH: that file of an exercise's solution.
sample() { echo "$KIT/solutions/${1%%/*}"-*/"${1#*/}.cu"; }

# for_each_kernel VERDICT FILE...: one case for each file, by the function of that name. The seed is
# fixed because two random elements can be equal, which moves a failure to the next size.
for_each_kernel() {
    local file name
    export WARPSHOP_SEED=2026
    for file in "${@:2}"; do
        name=${file##*/solutions/}
        [[ ! $name =~ ${ONLY:-.} ]] || start_case "$name ${1//_/ }" "$1" "$file"
    done
}

# check FILE --cpu|--gpu
check() { run warpshop check "$(basename "$(solution_of "$1")")" "$2" --file "$1"; }

# build_like_a_job FILE MAKE_ARGUMENTS...: in ./exercise.
build_like_a_job() {
    lay_kernel "$KIT" "$(solution_of "$1")" "$1" exercise
    make -s -C exercise "${@:2}" >/dev/null
}

# hide PROGRAM: from here on, it fails to start.
hide() {
    mkdir -p hidden
    ln -s "$(type -P false)" "hidden/$1"
    PATH=$PWD/hidden:$PATH
}

expect_listed_words() {
    local pattern
    while read -r pattern; do
        expect_line "$pattern"
    done < <(tr -d '\r' <"$1" | sed -nE "s,^// (both|$2): ,,p")
}

expect_failed() {
    expect_status 1
    expect_no_output PASSED
}

# expect_passed PLACE
expect_passed() {
    expect_status 0
    expect_line "^PASSED [a-z_]+ on $1"
    expect_no_output FAILED
}
