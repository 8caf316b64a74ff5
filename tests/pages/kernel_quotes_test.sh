#!/bin/bash
# The checker still prints what the pages of the kernel exercises quote from it.
# shellcheck source=tests/kernels/kernels.sh
source "$KIT/tests/kernels/kernels.sh"

export WARPSHOP_SEED=2718
declare -A PROFILED=([saxpy]=16384 [transpose]='128 128' [sum]=16384 [matmul]='128 128 32' [histogram]=16384)

# A row for each untitled text block, in its page's order: the page, the exercise, the starter or
# solution that was checked, and the sed script that a reader's edits come to.
QUOTES=$(
    cat <<'TABLE'
exercises 07 saxpy.cu
exercises 07 saxpy.cu s/y\[i\] =/if (i < n) &/
exercises 07 1_one_element.cu
exercises 07 1_one_element.cu
solutions 07 3_wide_loads.cu
solutions 07 stretch_runs.cu
exercises 08 transpose.cu
exercises 08 2_shared_tile.cu /__syncthreads/d
exercises 08 2_shared_tile.cu
solutions 08 1_naive.cu
solutions 08 2_shared_tile.cu
solutions 08 3_padded.cu
solutions 08 stretch_rotated.cu
exercises 09 sum.cu
exercises 09 sum.cu s,// TODO: \*result.*,cudaMemsetAsync(result\, 0\, 4);,
solutions 09 1_atomics.cu
solutions 09 1_atomics.cu /Memset/d; s/if (i < n)/if (i == 0) *result = 0; __syncthreads(); &/
solutions 09 4_wide_loads.cu
exercises 10 matmul.cu
exercises 10 1_naive.cu
exercises 10 3_shared_tiles.cu
solutions 10 2_coalesced.cu
solutions 10 3_shared_tiles.cu
solutions 10 3_shared_tiles.cu /everyone has finished/d
solutions 10 4_register_tiles.cu
exercises 17 heat_step.cu
exercises 18 histogram.cu
exercises 18 2_private_bins.cu
exercises 19 scan.cu
exercises 20 softmax.cu
exercises 21 hgemm.cu
exercises 22 attention.cu
TABLE
)

# block PAGE N
block() { awk -v wanted="$2" '/^```/ { n += inside = $0 == "```text"; next } inside && n == wanted' "$1"; }

# quote_is_true PAGE N EXERCISE FILE EDITS
quote_is_true() {
    local quote line kernel solution sources=("$KIT"/{exercises,solutions}/"$3"-*/"$4")
    [[ -f ${sources[0]} ]] || sources=("${sources[1]}")
    solution=$(echo "$KIT/solutions/$3"-*)
    kernel=$(kernel_of "$solution")
    quote=$(block "$1" "$2")
    [[ $quote ]] || fail "the page has no such block"
    sed "$5" "${sources[0]}" >"$kernel.cu"
    if [[ $quote =~ PASSED|FAILED ]]; then
        run warpshop check "$3" --cpu --file "$kernel.cu"
    else # a profile alone takes one size, and a fraction of the time
        lay_kernel "$KIT" "$solution" "$kernel.cu" exercise
        make -s -C exercise BACKEND=cpu >/dev/null
        # shellcheck disable=SC2086 # one word for each dimension
        run "exercise/$kernel" ${PROFILED[$kernel]}
    fi
    while IFS= read -r line; do
        grep -qxF -- "$line" <<<"$output" || fail "the page has: $line"
    done <<<"$quote"
}

test_every_quote_has_a_row() {
    expect_equal "$(cat "$KIT"/{exercises,solutions}/{07,08,09,10,17,18,19,20,21,22}-*/README.md | grep -cx '```text')" \
        "$(wc -l <<<"$QUOTES")"
}

stretch_passes() {
    check "$1" --cpu
    expect_passed 'the CPU model'
}

test_several_steps_a_launch_give_the_same_plate() {
    local sizes
    for sizes in '35 70 51' '1 1 1' '50 25 6'; do
        # shellcheck disable=SC2086 # three words
        run warpshop cpu -I"$KIT/exercises/17-stencil" "$KIT/solutions/17-stencil/stretch_several_steps.cu" -- $sizes
        expect_status 0
        expect_line '^PASSED the plate'
    done
}

# port_fails SED-SCRIPT PATTERN: the solved plate.cu, with that slip.
port_fails() {
    sed "$1" "$KIT/solutions/17-stencil/plate.cu" >plate.cu
    run warpshop cpu -I"$KIT/exercises/17-stencil" plate.cu -- 9 40 5
    expect_failed
    expect_line "$2"
}

test_a_port_with_a_part_missing_does_not_pass() {
    port_fails 's/(h_u, d_u, bytes/(h_u, d_next, bytes/' 'is the newest array the one that is copied back'
    port_fails 's/float milliseconds;/float milliseconds = -1;/; /ElapsedTime/d' 'it has not been timed'
    port_fails 's/difference = 0/difference = 1/' 'not the largest difference'
    port_fails 's/step < steps/step < 0/; s/^    float difference = 0;/& memcpy(h_u, h_cpu, bytes);/' 'no kernel was launched'
}

run_tests
declare -A seen
while read -r side number file edits; do
    page=$(echo "$KIT/$side/$number"-*/README.md)
    seen[$page]=$((${seen[$page]-0} + 1))
    name="$side $number, quote ${seen[$page]}"
    [[ ! $name =~ ${ONLY:-.} ]] ||
        start_case "$name" quote_is_true "$page" "${seen[$page]}" "$number" "$file" "$edits"
done <<<"$QUOTES"
for file in "$KIT"/solutions/{07,08,09}-*/stretch_*.cu; do
    [[ ! $file =~ ${ONLY:-.} ]] || start_case "${file##*/} passes" stretch_passes "$file"
done
