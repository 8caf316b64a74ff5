#!/bin/bash
# `warpshop cc` in the place of nvcc, in the ways that Makefiles use it.
source "$KIT/tests/lib/test.sh"
ln -s "$WARPSHOP" "$SCRATCH/warpshop"
PATH=$SCRATCH:$PATH

# A program of three languages. Its argument is how many values too few it allocates.
write_project() {
    mkdir include
    cat >include/parts.h <<'EOF'
#ifdef __cplusplus
extern "C" {
#endif
int triple_and_add(int n, int shortfall);
int length(void);
#ifdef __cplusplus
}
#endif
EOF
    cat >kernels.cu <<'EOF'
#include "parts.h"
__global__ void triple(int *x) {
    x[threadIdx.x] = 3 * threadIdx.x;
}
int triple_and_add(int n, int shortfall) {
    int *x, sum = 0;
    cudaMallocManaged(&x, (n - shortfall) * sizeof *x);
    triple<<<1, n>>>(x);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) sum += x[i];
    cudaFree(x);
    return sum;
}
EOF
    cat >main.cpp <<'EOF'
#include <cstdio>
#include <cstdlib>
#include "parts.h"
struct float3 { float own; };
int main(int argc, char **argv) {
    printf("sum %d\n", triple_and_add(length(), argc > 1 ? atoi(argv[1]) : 0));
}
EOF
    echo 'int length(void) { int class = LENGTH; return class; }' >length.c
}

# expect_checked COMMAND...: the project runs, and its overrun is found.
expect_checked() {
    run "$@"
    expect_status 0
    expect_line '^sum 18$'
    run "$@" 1
    expect_status 1
    expect_line '^kernels.cu:3: error: .*\[out-of-bounds\]'
}

# prints OPTION...: what the preprocessor makes of `shown`.
prints() { warpshop cc -E "$@" shown.cpp | grep -v '^#' | xargs; }

test_cpu_takes_several_files_with_their_paths_and_macros() {
    write_project
    expect_checked warpshop cpu -I include main.cpp kernels.cu -DLENGTH=4 length.c --
    run warpshop cpu -Iinclude -D LENGTH=3 main.cpp kernels.cu length.c -- absent.cu
    expect_line '^sum 9$'
    run warpshop cpu kernels.cu include/parts.h
    expect_status 2
    expect_output 'is a header'
}

test_a_makefile_that_links_with_gxx_is_told_what_to_do_and_that_works() {
    write_project
    cat >Makefile <<'EOF'
CPPFLAGS = -Iinclude -I/usr/local/cuda/include -DLENGTH=4
CXXFLAGS = -O0 -Wall -Wextra -pedantic -fPIC -std=c++11 -Werror
program: main.o length.o kernels.o
	$(CXX) $^ -L/usr/local/cuda/lib64 $(CUDART) -Wl,-rpath,/usr/local/cuda/lib64 -o $@
%.o: %.cu
	$(NVCC) -ccbin g++ -m64 -O3 -Xptxas -v,-O3 --maxrregcount 32 -Xcompiler -Wall,-fPIC \
	    -gencode arch=compute_86,code=\"sm_86,compute_86\" --Werror all-warnings $(CPPFLAGS) -c $<
EOF
    run make NVCC='warpshop cc'
    expect_status 2
    expect_output 'give make CXX="warpshop cc"'
    run make NVCC='warpshop cc' CXX='warpshop cc' CUDART='-lcudart_static -lcublas -lculibos -lrt'
    expect_no_output warning
    expect_checked ./program
    make -B NVCC='warpshop cc' CXX='warpshop cc' CUDART=/absent/libcudart_static.a
    expect_checked ./program
}

test_libraries_are_linked_by_name() {
    write_project
    warpshop cc -Iinclude -DLENGTH=4 -c main.cpp length.c
    warpshop cc -Iinclude -lib kernels.cu -o libstatic.a
    run warpshop cc -Iinclude --shared -Xcompiler=-fPIC kernels.cu length.o -o libshared.so
    expect_output 'dlopen and Python cannot load it'
    warpshop cc -L . -l static main.o length.o -o static
    warpshop cc main.o -L. -lshared -Xlinker -rpath,. -o shared
    expect_checked ./static
    expect_checked ./shared
    g++ -Iinclude -c main.cpp
    run g++ main.o -L. -lshared
    expect_output "only 'warpshop cc' can link it"
}

test_device_code_is_linked_across_files() {
    cat >table.cu <<'EOF'
__device__ int table[2] = {5, 6};
__device__ int entry(const int *from, int i) { return from[i]; }
EOF
    cat >main.cu <<'EOF'
extern __device__ int table[2];
extern __device__ int entry(const int *from, int i);
__global__ void show(int i) { printf("entry %d\n", entry(table, i)); }
int main(int, char **argv) {
    show<<<1, 1>>>(atoi(argv[1]));
    return cudaDeviceSynchronize();
}
EOF
    mkdir objects
    warpshop cc -rdc=true -dc -odir objects table.cu main.cu
    warpshop cc -dlink objects/{table,main}.o -o link.o
    run warpshop cc objects/*.o link.o -lcudadevrt -run -run-args 1
    expect_status 0
    expect_line '^entry 6$'
    run ./a.out 2
    expect_line '^table.cu:2: error: .*\[out-of-bounds\]'
}

test_a_function_that_gxx_also_compiled_is_still_checked_in_a_kernel() {
    echo 'inline BOTH void put(int *x, int i) { x[i] = 1; }' >put.h
    printf '#define BOTH\n#include "put.h"\nvoid host(int *x) { put(x, 0); }\n' >host.cpp
    cat >main.cu <<'EOF'
#define BOTH __host__ __device__
#include "put.h"
__global__ void fill(int *x) { put(x, 1); }
int main() {
    int *x;
    cudaMalloc(&x, sizeof *x);
    fill<<<1, 1>>>(x);
}
EOF
    g++ -c host.cpp
    warpshop cc -c main.cu
    run warpshop cc host.o main.o -run
    expect_line '^put.h:1: error: .*\[out-of-bounds\]'
}

test_openmp_runs_host_loops_on_several_threads() {
    cat >threads.cu <<'EOF'
#include <omp.h>
__global__ void twice(int *x) { x[blockIdx.x * 100 + threadIdx.x] *= 2; }
int main() {
    int *x, threads = 0;
    long sum = 0;
    cudaMallocManaged(&x, 100000 * sizeof *x);
#pragma omp parallel for
    for (int i = 0; i < 100000; i++) x[i] = i;
    twice<<<1000, 100>>>(x);
    cudaDeviceSynchronize();
#pragma omp parallel for reduction(+ : sum) reduction(max : threads)
    for (int i = 0; i < 100000; i++) sum += x[i], threads = omp_get_num_threads();
    printf("%ld by %d\n", sum, threads);
    cudaFree(x);
}
EOF
    OMP_NUM_THREADS=3 run warpshop cc -Xcompiler -O2,-fopenmp threads.cu -run
    expect_status 0
    expect_line '^9999900000 by 3$'
}

# Each round leaves the model with records of copies to drop. Threads meet there only on several cores.
test_host_threads_may_use_pinned_memory_at_the_same_moment() {
    cat >threads.cu <<'EOF'
#include <stdio.h>
int main() {
    int *h_x, *d_x;
    cudaMallocHost(&h_x, 256 * sizeof *h_x);
    cudaMalloc(&d_x, 256 * sizeof *d_x);
    for (int round = 0; round < 1000; round++) {
#pragma omp parallel for
        for (int i = 0; i < 256; i++) h_x[i] = round;
        for (int i = 0; i < 256; i += 32) cudaMemcpyAsync(d_x + i, h_x + i, 4, cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
    }
    printf("last %d\n", h_x[255]);
    cudaFree(d_x);
    cudaFreeHost(h_x);
}
EOF
    OMP_NUM_THREADS=8 run warpshop cc -Xcompiler -fopenmp threads.cu -run
    expect_status 0
    expect_line '^last 999$'
}

test_host_files_may_call_cuda_and_are_checked() {
    cat >calls.c <<'EOF'
#include <cuda_runtime.h>
#include <stdlib.h>
int *allocate(void) {
    int *spare = malloc(4), *x;
    free(spare);
    cudaMalloc((void **)&x, 4);
    return x;
}
EOF
    printf 'extern "C" int *allocate();\nint main() { return *allocate(); }\n' >main.cpp
    run warpshop cc calls.c main.cpp -run
    expect_line '^main.cpp:2: error: .*\[device-pointer\]'
    echo 'int class;' >>calls.c
    run warpshop cc -c calls.c
    expect_status 1
    expect_output 'move its calls of CUDA into a .cu file'
}

test_a_library_needs_a_gpu_only_if_it_is_used() {
    printf 'extern "C" int cublasCreate_v2(void *);\nint main() { return CALL; }\n' >main.cpp
    warpshop cc main.cpp -DCALL=0 -lcublas,cufft --library curand -lnvToolsExt -lcuda -run
    run warpshop cc main.cpp '-DCALL=cublasCreate_v2(0)' -lcublas
    expect_status 77
    expect_line '^needs a GPU because of .*cublasCreate_v2'
    run warpshop cc main.cpp -DCALL=0 -lcurious
    expect_status 1
    expect_output 'cannot find -lcurious'
}

test_options_mean_the_same_in_each_of_their_forms() {
    local form
    mkdir 'a b'
    echo '#define A 1' >'a b/a.h'
    printf '#include <a.h>\nA B\n' >shown.cpp
    echo '-I"a b" -DB=2' >options
    for form in -I -I= --include-path= -isystem= --system-include=; do
        expect_equal "$(prints "${form}a b" -DB=2)" '1 2'
    done
    for form in '-D B=2' '--define-macro B=2' -DC,B=2 '-Xcompiler -Wall,-DB=2' --compiler-options=-DB=2 \
        '-O 3 -t0 -DB=2' '-optf options'; do
        # shellcheck disable=SC2086 # separate words
        expect_equal "$(prints -isystem 'a b' $form)" '1 2'
    done
    expect_equal "$(prints -I 'a b' -DB=2,3)" '1 2,3'
    echo CUDA_API_PER_THREAD_DEFAULT_STREAM >shown.cpp
    expect_equal "$(prints --default-stream per-thread)" 1
    expect_equal "$(prints --default-stream=legacy)" CUDA_API_PER_THREAD_DEFAULT_STREAM
    echo __cplusplus >shown.cpp
    [[ $(prints -std c++20) > $(prints --std=c++14) ]]
    echo '__global__ void k() {} int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >k.cpp
    warpshop cc -x cu -std=c++20 k.cpp -run
}

test_every_option_of_the_installed_nvcc_is_known() {
    need_nvcc
    local option
    for option in $("${NVCC:-nvcc}" --help | grep '^--' | grep -oE '(^-|\()-[a-zA-Z][a-zA-Z0-9_-]*' | tr -d '('); do
        grep -qE "^[^#].* ${option##+(-)}\*?( |$)" "$KIT/src/cpu/options.txt" || fail "$option is not listed"
    done
}

test_rules_for_headers_go_where_they_are_asked_for() {
    write_project
    warpshop cc -Iinclude -MMD -MF rule -MT 'the target' -c main.cpp
    expect_equal "$(<rule)" 'the target: main.cpp include/parts.h'
    [[ $(warpshop cc -Iinclude -MM main.cpp) == 'main.o: main.cpp include/parts.h' ]]
}

test_what_cannot_work_says_why() {
    local status_wanted words said
    echo 'int main() {}' | tee a.cu b.cu >a.txt
    echo 'void __cudaRegisterFatBinary(); void f() { __cudaRegisterFatBinary(); }' | gcc -xc -c - -o stale.o
    echo 'void cudaGetDeviceProperties(); void f() { cudaGetDeviceProperties(); }' | gcc -xc -c - -o host.o
    while IFS='|' read -r status_wanted words said; do
        # shellcheck disable=SC2086 # separate words
        run warpshop cc $words
        expect_status "$status_wanted"
        expect_output "$said"
    done <<'EOF'
0|--help|usage: warpshop cc
0|-V|release 12.9
2||no source file
2|--quick a.cu|unknown option --quick
2|a.cu -Xptxas|needs a value
2|-c a.cu b.cu -o a.o|just one source
2|a.cu -o a.cu|would overwrite
2|a.txt|-x cu
2|absent.o|cannot read absent.o
2|-std=c++71 a.cu|such as c++17
77|-ptx a.cu|use nvcc itself
1|stale.o|make -B
1|host.o|CXX="warpshop cc"
EOF
}

# template_project: the template's Makefile, with the project's flags.
template_project() {
    write_project
    cp "$KIT/jobs/templates/Makefile" .
    export NVCCFLAGS='-Iinclude -DLENGTH=4'
}

test_the_template_builds_for_the_model_and_follows_headers() {
    template_project
    make NVCC='warpshop cc' run | grep -x 'sum 18'
    expect_checked build/cpu/program
    make -q NVCC='warpshop cc'
    run make -n -W include/parts.h NVCC='warpshop cc'
    expect_output '-c kernels.cu'
    expect_no_output '-c length.c'
}

test_the_template_builds_with_nvcc_whose_objects_are_refused() {
    need_nvcc
    template_project
    sed -i '/float3/d' main.cpp
    make ARCH=sm_86
    [[ -x build/gpu/program && -f build/gpu/kernels.cu.d ]]
    run warpshop cc build/gpu/*.o
    expect_output 'kernels.cu.o: error: nvcc built this for a GPU'
}

shopt -s extglob
CASE_RUNNER=start_case run_tests
