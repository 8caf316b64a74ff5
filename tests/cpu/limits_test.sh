#!/bin/bash
# The CPU model at real sizes: memory, long launches, and its warnings.
source "$KIT/tests/lib/test.sh"

# build KERNEL_BODY MAIN_BODY: ./program, whose kernel has the arguments x and n.
build() {
    printf '__global__ void kernel(float *x, size_t n) {\n%s\n}\nint main(int, char **argv) {\n%s\n}\n' \
        "$1" "const size_t n = atoll(argv[1]); float *x; $2" >program.cu
    "$KIT/src/cpu/cpucc" -o program program.cu
}

INDEX='size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;'

test_gigabytes_cost_only_what_is_touched_and_past_the_machines_limit_is_no_verdict() {
    build 'x[n - 1 - threadIdx.x] = 1;' 'puts(cudaGetErrorName(cudaMalloc(&x, n * 4)));
        if (argv[2]) cudaMemset(x, 0, n * 4); else if (x) kernel<<<1, 32>>>(x, n); cudaFree(x);'
    export WARPSHOP_CPU_MACHINE_MB=200
    run ./program $((1 << 31))
    expect_status 0
    expect_line '^cudaSuccess$'
    run ./program $((1 << 28)) all
    expect_status 77
    expect_line '^needs a GPU because of more memory than the 200 MB'
    run ./program $((1 << 40))
    expect_line '^cudaErrorMemoryAllocation$'
    WARPSHOP_CPU_MEMORY_MB=2 run ./program $((1 << 20))
    expect_line '^cudaErrorMemoryAllocation$'
    expect_output 'raise WARPSHOP_CPU_MEMORY_MB'
    WARPSHOP_CPU_MEMORY_MB=lots run ./program 1
    expect_output 'WARPSHOP_CPU_MEMORY_MB must be a whole number'
    ulimit -v 4000000
    run ./program $((1 << 31))
    expect_status 77
    run ./program $((1 << 27))
    expect_status 0
}

test_a_launch_that_is_too_long_has_its_last_block_checked() {
    build "$INDEX if (i % 4096 == 255 || i == n) x[i] = 1;" \
        'cudaMalloc(&x, n * 4); kernel<<<atoi(argv[2]), 256>>>(x, n);'
    export WARPSHOP_CPU_SECONDS=1
    run ./program $((1 << 32)) $((1 << 24))
    expect_status 77
    expect_line '^needs a GPU because of a launch of 4294967296 threads'
    run ./program $((1 << 32)) $(((1 << 24) + 1))
    expect_status 1
    expect_line 'program.cu:2: error: thread 0 of block 16777216 .*\[out-of-bounds\]'
}

test_a_long_run_shows_its_progress_on_a_terminal_alone() {
    need_tool script
    build '' 'for (time_t start = time(0); time(0) < start + 4;) kernel<<<n, 32>>>(x, n); puts("done");'
    ./program 1000 >plain 2>&1 &
    script -qec './program 1000' /dev/null >shown
    wait $!
    grep -aq 'warpshop: launch [0-9]*, kernel kernel, [0-9]*% of 1000 blocks' shown
    grep -aq $'\r\033\\[Kdone' shown
    expect_equal "$(grep -c launch plain || true)" 0
}

test_a_leak_and_a_barrier_that_is_passed_by_are_warnings() {
    build 'if (threadIdx.x >= 64) return;
        if (threadIdx.x < n) __syncthreads();' 'cudaMalloc(&x, 8); kernel<<<1, 96>>>(x, n);
        if (argv[2]) cudaFree(x);'
    run ./program 32
    expect_status 0
    expect_line '^program.cu:3: warning: .*\[barrier-in-branch\]$'
    expect_line '^program.cu:6: warning: these 8 bytes .*\[leak\]$'
    run ./program 64 freed
    expect_status 0
    expect_no_output warning
}

test_a_refused_call_that_the_program_looks_at_is_no_finding() {
    build '' 'kernel<<<1, n>>>(x, n); if (cudaGetLastError()) puts("too large");'
    run ./program 2000
    expect_status 0
    expect_line '^too large$'
    expect_no_output error
}

test_each_threads_own_default_stream_does_not_wait_for_the_others() {
    build 'x[threadIdx.x] = n;' 'cudaStream_t other; cudaStreamCreate(&other); cudaMalloc(&x, 128);
        kernel<<<1, 32, 0, other>>>(x, 1); kernel<<<1, 32>>>(x, 2); cudaFree(x);'
    ./program 1
    "$KIT/src/cpu/cpucc" --default-stream per-thread -o program program.cu
    run ./program 1
    expect_status 1
    expect_output '[stream-race]'
}

CASE_RUNNER=start_case run_tests
