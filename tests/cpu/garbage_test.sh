#!/bin/bash
# A kernel's read of unwritten memory: a warning where it is harmless, and a finding elsewhere.
source "$KIT/tests/lib/test.sh"

# One program for all the cases, which its arguments choose between.
cat >"$SCRATCH/garbage.cu" <<'END'
#include <stdio.h>
#include <string.h>
enum { IGNORED, ADDED, LARGEST, SMALLEST, TIMES_ZERO, PRINTED, AS_INDEX, IN_LAST_BLOCK, COMPARED };
__global__ void uses(int how, float *y) {
    __shared__ float part[32];
    if (threadIdx.x < 4)
        part[threadIdx.x] = 1;
    __syncthreads();
    float own = part[threadIdx.x], result = 1;
    const float far = __shfl_sync(~0U, own, 20);
    if (how == ADDED || (how == IN_LAST_BLOCK && blockIdx.x == 2))
        result += far;
    result = how == LARGEST ? fmaxf(result, far) : how == TIMES_ZERO ? 1 + 0 * far : result;
    result = how == SMALLEST ? min(1U, __float_as_uint(far)) : result;
    result += how == COMPARED && __float_as_int(far) != __shfl_sync(~0U, __float_as_int(own), 21);
    if (threadIdx.x == 0 && how == PRINTED)
        printf("%g\n", far);
    if (threadIdx.x == 0)
        y[2 * blockIdx.x + (how == AS_INDEX && far > 0)] = result;
}
__global__ void twice(const float *x, float *y) {
    y[threadIdx.x] = 2 * x[threadIdx.x];
}
int main(int, char **argv) {
    float *x, *y, *z, values[32] = {3};
    cudaMalloc(&x, sizeof values), cudaMalloc(&y, sizeof values), cudaMalloc(&z, sizeof values);
    FILE *file = fopen(argv[2], "w");
    fputs("once\n", file);
    for (const char *step = argv[1]; *step; step++)
        switch (*step) {
        case 'k': twice<<<1, 32>>>(x, y); break;
        case 'h': twice<<<1, 16>>>(x, y); break;
        case 'n': twice<<<1, 32>>>(y, z); break;
        case 'i': cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice); break;
        case 'o': cudaMemcpy(values, y, sizeof values, cudaMemcpyDeviceToHost); break;
        case 'r': cudaHostRegister(y = values, sizeof values, 0); break;
        case 'f': cudaFree(y); break;
        default: uses<<<3, 32>>>(*step - '0', y);
        }
    cudaDeviceSynchronize();
    printf("ends with %g\n", values[0]);
}
END
"$KIT/src/cpu/cpucc" -o "$SCRATCH/garbage" "$SCRATCH/garbage.cu"

# expect_read STEPS STATUS SEVERITY LINE
expect_read() {
    run "$SCRATCH/garbage" "$1" written.txt
    expect_status "$2"
    expect_line "garbage.cu:$4: $3: .*\[uninitialised-read\]$"
    expect_equal "$(grep -c uninitialised-read <<<"$output")" 1
    expect_equal "$(cat written.txt)" once
}

test_garbage_that_changes_no_result_is_a_warning() {
    expect_read 00 0 warning 9
    expect_equal "$(grep -c '^ends with' <<<"$output")" 1
}

test_garbage_that_could_change_a_value_a_place_or_the_output_is_a_finding() {
    for how in 1 2 3 4 5 6 7 8 01; do
        expect_read $how 1 error 9
    done
}

test_a_warm_up_on_unwritten_input_is_a_warning() {
    for steps in kiko kkikof; do
        expect_read $steps 0 warning 22
        expect_line '^ends with 6$'
    done
}

test_spoilt_results_that_are_used_or_never_replaced_are_a_finding() {
    for steps in k kf koik knik kih rk; do
        expect_read $steps 1 error 22
    done
}

run_tests
