#!/bin/bash
# `warpshop cpu`: its arguments, its statuses and its limits.
source "$KIT/tests/lib/test.sh"
DATA=$KIT/tests/cpu/data

test_arguments_and_input_reach_the_program_and_it_says_where_it_ran() {
    mkdir "my work"
    printf '\xef\xbb\xbf' >"my work/it's \$here.cu"
    sed 's/$/\r/' >>"my work/it's \$here.cu" <<'END'
#define TWICE(x) \
    (2 * (x))
int main(int argc, char **argv) {
    int devices, number;
    cudaGetDeviceCount(&devices);
    scanf("%d", &number);
    printf("%d devices, %d, [%s] [%s]\n", devices, TWICE(number), argv[1], argv[2]);
    return argc == 3 ? 0 : 9;
}
END
    run warpshop cpu --devices 3 "my work/it's \$here.cu" -- --profile 'a; b' <<<21
    expect_status 0
    expect_output '3 devices, 42, [--profile] [a; b]'
    expect_output 'runs on the CPU model, not on a GPU'
    run warpshop cpu "my work/it's \$here.cu" -- one <<<1
    expect_status 1
    expect_equal "$(find . -type f | wc -l)" 1
}

test_a_finding_names_the_file_as_typed_and_is_the_same_every_time() {
    local first
    cp -r "$DATA/support.cuh" "$DATA/faults" .
    run warpshop cpu faults/missing_barrier.cu
    expect_status 1
    expect_line '^faults/missing_barrier.cu:7: error: thread 32 of block 0'
    first=$output
    run warpshop cpu faults/missing_barrier.cu
    expect_equal "$output" "$first"
}

test_what_the_model_lacks_is_status_77_when_built_or_when_run() {
    local name
    for name in inline_ptx large_local_array; do
        run warpshop cpu "$DATA/unsupported/$name.cu"
        expect_status 77
        expect_line '^needs a GPU because of'
    done
}

test_bad_usage_is_status_2() {
    local words
    mkdir folder.cu
    touch good.cu notes.txt
    printf '\xff\xfei\0n\0t\0' >wide.cu
    truncate -s 17M huge.cu
    for words in '' absent.cu folder.cu notes.txt huge.cu '--fast good.cu' 'good.cu --devices' \
        '--devices '{0,5,two}' good.cu' wide.cu; do
        # shellcheck disable=SC2086 # separate words
        run warpshop cpu $words
        expect_status 2
    done
    expect_output UTF-16
}

# refused SOURCE PATTERN
refused() {
    printf '%b\n' "$1" >bad.cu
    run warpshop cpu bad.cu
    expect_status 1
    expect_line "$2"
    expect_no_output warpshop_cpu
    expect_no_output lambda
}

test_code_that_nvcc_refuses_is_refused_in_the_programs_own_terms() {
    refused '__global__ void k(int *x) {\nx[threadidx.x] = 1; }' '^bad.cu:2:.* error: .*threadidx'
    refused '__global__ void k(int n) {\n__shared__ int s[n]; }' '^bad.cu:2:.* extern __shared__'
    refused '__global__ void k() {\n__shared__ int s = 0; }' '^bad.cu:2: error: .*initialiser'
    refused 'int f(int x) { return x; }\n__global__ void k(int *x) {\n*x = f(1); }' \
        "^bad.cu:3: error: device code calls the host function 'f'"
    refused '__global__ void k() {}\nint main() { k<<<1, 1>>(); }' '^bad.cu:2: error: a launch is'
    refused '__global__ void k() {}' 'has no main'
}

test_a_name_that_cuda_does_not_have_is_a_compile_error() {
    local name
    for name in cudaErrorString cudaGraphStart cudaStreamWait cudaMallocArrays cuMalloc __hello; do
        refused "#include <cublas_v2.h>\nint main() { $name(0); }" "^bad.cu:2:.* error: .*$name"
    done
    refused 'int main() { cudaDeviceProp p; return p.cores; }' '^bad.cu:1:.* error: .*cores'
    refused '#include <cuda/atomics>' '^bad.cu:1:.* error: cuda/atomics'
}

test_every_call_of_the_installed_runtime_is_modelled_or_listed() {
    local here=$KIT/src/cpu header name missed
    need_nvcc
    header=$("${NVCC:-nvcc}" -M -x cu /dev/null | grep -o '[^ ]*/cuda_runtime_api.h')
    grep -oE 'CUDARTAPI +cuda[A-Za-z0-9]+\(' "$header" | sed -E 's/.* (.*)\(/int f\1() { \1(); }/' | sort -u >all.cu
    g++ -fsyntax-only -x c++ -I "$here/include" -include cuda_runtime.h all.cu 2>errors || true
    mapfile -t missed < <(sed -nE "s/.*error: [^a-z]*(cuda\w+).* was not declared.*/\1/p" errors)
    ((${#missed[@]})) || fail "it found no calls in $header"
    # shellcheck source=src/cpu/unsupported.sh
    source "$here/unsupported.sh"
    for name in "${missed[@]}"; do
        ! (refuse_missing_names <<<"error: '$name' was not" 2>/dev/null) || fail "$name is not listed"
    done
}

test_a_mistake_on_one_side_of_cuda_arch_is_named_by_its_line() {
    local both='__host__ __device__ int f() {\n#ifdef __CUDA_ARCH__\nreturn DEVICE;\n#else\nreturn HOST;\n#endif\n}'
    refused "${both/HOST/0}" '^bad.cu:3:.* error: .*DEVICE'
    refused "${both/DEVICE/0}" '^bad.cu:5:.* error: .*HOST'
}

test_with_no_toolkit_thrust_needs_a_gpu_only_if_it_is_used() {
    export WARPSHOP_THRUST=$PWD
    printf '#include <thrust/sort.h>\nusing namespace thrust;\nint main() { %s; }\n' '' >unused.cu
    sed 's/{ ;/{ int x; sort(\&x, \&x);/' unused.cu >used.cu
    run warpshop cpu unused.cu
    expect_status 0
    run warpshop cpu used.cu
    expect_status 77
    expect_line '^needs a GPU because of Thrust, .*toolkit'
}

test_a_refused_call_fails_as_on_a_gpu_and_is_explained() {
    cat >calls.cu <<'END'
__constant__ float weights[4];
__global__ void empty() {}
int main() {
    float host[4] = {};
    printf("%d\n", cudaMemcpy(weights, host, sizeof host, cudaMemcpyHostToDevice));
    empty<<<1, 2048>>>();
    float *device, milliseconds;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy2D(device, 8, host, 2, 8, 2, cudaMemcpyHostToDevice);
    cudaSetDevice(1);
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaEventElapsedTime(&milliseconds, event, event);
    cudaEventDestroy(event);
    cudaEventRecord(event);
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    empty<<<1, 1, 0, stream>>>();
}
END
    run warpshop cpu calls.cu
    expect_line '^1$'
    expect_line '^calls.cu:5: error: .*constant variable .weights.'
    expect_output 'fix: use cudaMemcpyToSymbol'
    expect_line '^calls.cu:6: warning: kernel empty never runs'
    expect_line '^calls.cu:9: warning: a pitch of 2 bytes is less than the width of 8'
    expect_line '^calls.cu:10: warning: there is no device 1'
    expect_line '^calls.cu:13: warning: these events cannot be timed'
    expect_line '^calls.cu:15: warning: this stream or event does not exist'
    expect_line '^calls.cu:19: warning: kernel empty never runs, because its stream does not exist'
}

test_a_reset_gives_device_variables_their_first_values() {
    cat >reset.cu <<'END'
__device__ int counts[2] = {5};
__global__ void count() { printf("%d %d,", ++counts[0], ++counts[1]); }
int main() {
    for (int i = 0; i < 2; i++) {
        count<<<1, 1>>>();
        cudaDeviceReset();
    }
}
END
    run warpshop cpu reset.cu
    expect_status 0
    expect_output '6 1,6 1,'
}

test_the_profile_gives_each_lines_sectors() {
    cat >strided.cu <<'END'
__global__ void fill(float *x) {
    x[8 * threadIdx.x] = 0;
}
int main() {
    float *x;
    cudaMalloc(&x, 2048);
    fill<<<1, 64>>>(x);
}
END
    run warpshop cpu --profile strided.cu
    expect_status 0
    expect_output 'strided.cu:2: global store: 2 requests, 32.00 sectors a request (4.00 would do)'
}

test_the_profile_counts_a_load_in_an_index_once() {
    cat >gather.cu <<'END'
__global__ void gather(const int *column, int *y) {
    __shared__ int tile[32];
    int j = threadIdx.x;
    tile[column[j]] = 1;
    y[column[j]] += tile[j];
    y[j] = column[j] + column[j / 2];
    y[j] = (j ? 0 : column[0]) + column[0];
}
int main() {
    int *memory;
    cudaMallocManaged(&memory, 256);
    for (int i = 0; i < 64; i++)
        memory[i] = i;
    gather<<<1, 32>>>(memory, memory + 32);
}
END
    run warpshop cpu --profile gather.cu
    expect_output 'gather.cu:4: global load: 1 request,'
    for line in 5 6 7; do
        expect_output "gather.cu:$line: global load: 2 requests,"
    done
}

run_tests
