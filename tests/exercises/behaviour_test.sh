#!/bin/bash
# Exercises 11, 13 and 15 are marked on what the code does, however it is written.
# shellcheck source=../lib/test.sh
. "$KIT/tests/lib/test.sh"

solved=$SCRATCH/solved
{ warpshop init "$solved" --site local && "$KIT/tools/solve" "$solved"; } >"$SCRATCH/copy.log" 2>&1 ||
    fail "$(<"$SCRATCH/copy.log")"
export WARPSHOP_CACHE=$SCRATCH/cache

# enter NN: goes into that solved exercise, in a working copy of this case's own.
enter() {
    cp -a "$solved" work
    cd work/"$1"-*
}

# edited PROGRAM SED_SCRIPT: runs exercise 11's starter, changed in that way.
edited() {
    enter 11
    sed -E "$2" "$KIT/exercises/11-debugging/$1.cu" >"$1.cu"
    [[ ! $2 ]] || ! cmp -s "$1.cu" "$KIT/exercises/11-debugging/$1.cu" || fail "'$2' changes nothing"
    make "$1" BACKEND="${backend:-cpu}"
    run "./$1"
}

# hidden PROGRAM SED_SCRIPT PATTERN
hidden() {
    edited "$1" "$2"
    expect_status 1
    expect_line "$3"
}

hidden_on_a_gpu() {
    need_gpu
    backend=gpu hidden "$@"
}

mended() {
    edited "$1" "$2"
    expect_status 0
    expect_line "^PASSED $1"
}

# variants NN FILE PROGRAM: tries each line of its input, which is VARIANT STATUS PATTERN.
variants() {
    local variant wanted pattern
    enter "$1"
    cp "$KIT/tests/exercises/data/$2" .
    make BACKEND=cpu
    while read -r variant wanted pattern; do
        run env VARIANT="$variant" WARPSHOP_CPU_DEVICES=4 "./$3"
        expect_status "$wanted"
        expect_line "$pattern"
    done
}

test_a_pipeline_passes_only_if_its_chunks_can_overlap() {
    variants 13 pipeline.cuh streams <<'EOF'
equal-chunks 0 ^PASSED
whole-blocks 0 ^PASSED
registered 0 ^PASSED
two-streams 0 ^PASSED
stage-by-stage 0 ^PASSED
stream-a-stage 0 ^PASSED
out-in-previous-with-event 0 ^PASSED
waits-before-reusing-a-stream 0 ^PASSED
waits-at-end 0 ^PASSED
pageable 1 ^FAILED allocate_host: .*not pinned
frees-nothing 1 ^FAILED free_host
through-pageable 1 ^FAILED .*pageable memory
drops-remainder 1 ^FAILED .*n = 1009.* elements are wrong
last-chunk-has-all 1 ^FAILED .*its own launch_update
two-chunks 1 ^FAILED .*its own launch_update
last-chunk-has-most 1 ^FAILED .*most of the values
one-stream 1 ^FAILED .*only 0% of the copies in
blocking-copy 1 ^FAILED .*only 0% of the copies in
default-stream 1 ^FAILED .*only 0% of the copies in
waits-each-chunk 1 ^FAILED .*only 0% of the copies in
waits-for-an-event 1 ^FAILED .*only 0% of the copies in
polls-each-chunk 1 ^FAILED .*only 0% of the copies in
frees-each-chunk 1 ^FAILED .*only 0% of the copies in
chained-by-events 1 ^FAILED .*only 0% of the copies in
out-in-next-with-event 1 ^FAILED .*only 0% of the copies in
waits-before-copies-out 1 ^FAILED .*only 0% of the copies out
out-in-next 1 error: .*race\]
stream-a-stage-no-events 1 error: .*race\]
EOF
    for steps in 0 ten 50001; do
        run env VARIANT=equal-chunks ./streams "$steps"
        expect_status 2
    done
}

test_work_is_shared_only_if_the_gpus_can_run_together_and_are_waited_for() {
    variants 15 share.cuh several <<'EOF'
plain 0 ^PASSED
two-launches 0 ^PASSED
waits-by-events 0 ^PASSED
copies-back-last 0 ^PASSED
all-on-one 1 ^FAILED .*did not get its part
wrong-pointer 1 error: .*device 0
takes-turns 1 ^FAILED .*waits for one GPU before
takes-turns-by-event 1 ^FAILED .*waits for one GPU before
chained-by-events 1 ^FAILED .*waits for one GPU before
blocking-copy-back 1 ^FAILED with n = 2003 and gpus = 2: it waits for one GPU before
first-not-waited-for 1 error: .*\[host-race\]
waits-for-current 1 error: .*\[host-race\]
waits-then-copies-each 1 error: .*\[host-race\]
EOF
}

# Stands for a job that passed on a GPU with the sources as they are now.
pass_on_a_gpu() {
    sed '/^source: /d' "$KIT/solutions/13-streams/recorded/main.out" >streams-1.out
    echo "source: $(cksum pipeline.cuh)" >>streams-1.out
}

test_a_pass_on_a_gpu_completes_nothing_that_the_model_fails_or_cannot_run() {
    enter 13
    pass_on_a_gpu
    run warpshop check
    expect_status 0
    warpshop list | grep '^13-streams .* passed$'

    sed -i 's/chunk % stream_count/0/' pipeline.cuh
    pass_on_a_gpu
    run warpshop check
    expect_status 1
    expect_line '^PASSED your pipeline'
    expect_line '^FAILED streams, on the CPU model'

    echo 'void unusual() { cublasHandle_t handle; cublasCreate(&handle); }' >>pipeline.cuh
    sed -i '2a #include <cublas_v2.h>' pipeline.cuh
    pass_on_a_gpu
    run warpshop check
    expect_status 77
}

# The job takes it for a GPU's, with tools that find nothing, though make builds for the model.
test_the_job_asks_the_model_about_barriers_and_is_silent_if_they_are_right() {
    enter 11
    printf '#!/bin/sh\n' >compute-sanitizer
    chmod +x compute-sanitizer
    local job=(env -u BACKEND PATH="$PWD:$PATH" MAKEFLAGS=BACKEND=cpu SLURM_JOB_ID=1 bash local.sbatch)
    run "${job[@]}"
    expect_status 0
    expect_output $'squares is clean under memcheck\n== end of job'
    sed -i 's/__syncthreads/__syncwarp/' smooth.cu
    run "${job[@]}"
    expect_status 1
    expect_line '^FAILED smooth on the CPU model'
}

test_the_leak_fails_even_with_a_makefile_that_lacks_the_kits_check() {
    enter 11
    printf 'PROGRAMS := scale smooth totals reverse squares fade\ninclude ../course.mk\n' >Makefile
    cp "$KIT/exercises/11-debugging/squares.cu" .
    run warpshop check --cpu
    expect_status 1
    expect_line '^FAILED squares, on the CPU model'
    expect_output '[leak]'
}

changed='^FAILED .*not the results that it was meant to give'
resized='^FAILED .*as many values'
guard='s/^    values\[i\] \*=/    if (i < n) values[i] *=/'
padded='s/random_host_floats\(N,/random_host_floats(1024,/; s/copy_to_device\(h_in, N/copy_to_device(h_in, 1024/'
expects_the_bug='s|h_in\[i\] \* i / \(N - 1\)|h_in[i] * (i / (N - 1))|'
start_case "scale with blocks that fit exactly" hidden scale 's/THREADS = 256/THREADS = 250/' 'after the last value'
start_case "scale with a padded array" hidden scale "$padded" 'after the last value'
start_case "scale with a round size" hidden scale 's/N = 1000/N = 1024/' "$resized"
start_case "scale that guards only its write" hidden scale \
    's/THREADS = 256/THREADS = 250/; s/^    values\[i\] \*= factor/float v = values[i]; if (i < n) values[i] = v * factor/' \
    '^scale.cu:9: .*\[out-of-bounds\]'
start_case "smooth on one warp" hidden smooth 's/N = 64/N = 32/; s/ring\[i\] = in\[i\];/& __syncwarp();/' "$resized"
start_case "smooth with a warp's barrier" hidden smooth 's/ring\[i\] = in\[i\];/& __syncwarp();/' 'shared-race'
start_case "totals of the last day alone" hidden totals 's/\] \+= /] = /' "$changed"
start_case "reverse with no barrier" hidden reverse '/__syncwarp/d' 'shared-race'
start_case "squares as it was given" hidden squares '' '^FAILED squares: it leaks 4096 bytes'
start_case "squares that resets the GPU" hidden squares 's/return 0;/cudaDeviceReset();/' 'leaks 4096 bytes'
start_case "squares in one batch" hidden squares \
    's/BATCHES = 5, BATCH = 256/BATCHES = 1, BATCH = 1280/; s/<<<1, BATCH/<<<5, 256/; s/threadIdx.x/blockIdx.x * 256 + &/g' \
    'one batch hides'
start_case "fade that expects its bug" hidden fade "$expects_the_bug" "$changed"
start_case "fade with a loose tolerance" hidden fade 's/1e-6/2/' "$changed"
start_case "fade that checks one sample" hidden fade 's/h_out, N, expected/h_out, 1, expected/' "$resized"
start_case "fade of silence" hidden fade 's/random_host_floats\(N, 6\)/(float *)calloc(N, 4)/' "$changed"
start_case "fade with no check" hidden fade '/all_close/,+1d' 'without checking'
start_case "scale with a padded array, on a GPU" hidden_on_a_gpu scale "$padded" 'after the last value'
start_case "fade that expects its bug, on a GPU" hidden_on_a_gpu fade "$expects_the_bug" "$changed"

start_case "scale with a guard and another block" mended scale "$guard; s/THREADS = 256/THREADS = 250/"
start_case "scale guarded by the constant" mended scale "${guard/< n/< N}"
start_case "scale with a loop" mended scale 's/^    values\[i\] \*=/for (; i < n; i += gridDim.x * blockDim.x) &/'
start_case "smooth with no shared memory" mended smooth '/ring\[i\] =|__shared__/d; s/ring\[/in[/g'
start_case "totals whose first day assigns" mended totals \
    's/\*readings\)/*readings, int day)/; s/(totals\[threadIdx.x\]) \+=/\1 = (day ? \1 : 0) +/; s/day \* SENSORS\)/day * SENSORS, day)/'
start_case "reverse with the whole warp at its barrier" mended reverse 's/__syncwarp\(working\);/} __syncwarp(); if (lane < n) {/'
start_case "squares that frees each batch, and has no return" mended squares \
    '/cudaFree|return 0/d; s/.*DeviceToHost.*/& CHECK(cudaFree(d_batch));/'
start_case "fade in doubles" mended fade 's|i / \(n - 1\)|i / (n - 1.0)|'
CASE_RUNNER=start_case run_tests
