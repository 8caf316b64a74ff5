/* Adds two vectors with OpenCL, and checks every sum. Usage: vector_add [KERNEL.cl]
 * It wants a GPU. With BACKEND=cpu in the environment it takes a CPU device, such as PoCL's. */
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

#include "launch.h"

enum { GROUP_SIZE = 256, TIMED_RUNS = 20 };

typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_kernel add;
} Session;

/* Scattered fractions, whose sums a float holds exactly. */
static float input(size_t i, unsigned scatter) {
    return (float)((i + 1) * scatter % (1 << 22)) / (1 << 22);
}

/* As cudaMalloc and cudaMemcpy together. */
static cl_mem to_device(Session session, float *h_values, size_t count) {
    cl_int error;
    cl_mem d_values = clCreateBuffer(session.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                     count * sizeof(float), h_values, &error);
    CHECK(error);
    return d_values;
}

static void print_speed(Session session, cl_int n, cl_mem d_a, cl_mem d_b, cl_mem d_c) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int run = 0; run < TIMED_RUNS; run++)
        launch_add(session.queue, session.add, GROUP_SIZE, n, d_a, d_b, d_c);
    CHECK(clFinish(session.queue)); /* a launch only queues, as in CUDA */
    clock_gettime(CLOCK_MONOTONIC, &end);
    double nanoseconds = 1e9 * (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec);
    /* Two floats are read and one is written for each element. */
    printf("%d floats: %.0f GB/s\n", n, 3.0 * sizeof(float) * n * TIMED_RUNS / nanoseconds);
}

static void add_and_check(Session session, cl_int n, bool timed) {
    /* The arrays are longer than n, so that a write past the end can be seen. */
    size_t room = (size_t)n + GROUP_SIZE;
    float *h_values = malloc(room * sizeof(float));
    CHECK(h_values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    const unsigned scatters[] = {2654435761U, 40503};
    cl_mem d_arrays[3];
    for (int array = 0; array < 3; array++) {
        for (size_t i = 0; i < room; i++)
            h_values[i] = array < 2 ? input(i, scatters[array]) : NAN;
        d_arrays[array] = to_device(session, h_values, room);
    }

    launch_add(session.queue, session.add, GROUP_SIZE, n, d_arrays[0], d_arrays[1], d_arrays[2]);
    CHECK(clEnqueueReadBuffer(session.queue, d_arrays[2], CL_TRUE, 0, room * sizeof(float),
                              h_values, 0, NULL, NULL));
    for (size_t i = 0; i < room; i++) {
        float sum = input(i, scatters[0]) + input(i, scatters[1]);
        if (i < (size_t)n ? h_values[i] == sum : isnan(h_values[i]))
            continue;
        const char *fault = "is not a + b", *fix = "see TODO 1 in add.cl";
        if (i >= (size_t)n) {
            fault = "is past the end, but was written";
        } else if (isnan(h_values[i])) {
            fault = "was never written";
            fix = i ? "every element needs a work-item: check add.cl's index, then TODO 2" : fix;
        }
        printf("FAILED with n = %d, element %zu %s\n  fix: %s\n", n, i, fault, fix);
        exit(1);
    }

    if (timed)
        print_speed(session, n, d_arrays[0], d_arrays[1], d_arrays[2]);
    for (int array = 0; array < 3; array++)
        CHECK(clReleaseMemObject(d_arrays[array]));
    free(h_values);
}

int main(int argc, char **argv) {
    const char *backend = getenv("BACKEND");
    bool on_gpu = !backend || strcmp(backend, "cpu") != 0;
    cl_device_id device = choose_device(on_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    if (!device) {
        puts(on_gpu ? "FAILED no OpenCL platform has a GPU\n"
                      "  fix: run this in a job that asks for one"
                    : "SKIPPED vector_add: needs a GPU, or an OpenCL driver for CPUs such as PoCL");
        return on_gpu;
    }

    cl_int error;
    Session session = {.context = clCreateContext(NULL, 1, &device, NULL, NULL, &error)};
    CHECK(error);
    session.queue = clCreateCommandQueue(session.context, device, 0, &error);
    CHECK(error);
    cl_program program = build_program(session.context, device, argc > 1 ? argv[1] : "add.cl");
    session.add = clCreateKernel(program, "add", &error);
    CHECK(error);

    add_and_check(session, GROUP_SIZE * GROUP_SIZE, false);
    add_and_check(session, 1, false);
    add_and_check(session, 10007, false);
    if (on_gpu)
        add_and_check(session, 1 << 27, true); /* 512 MiB an array, far more than any cache */
    else
        puts("SKIPPED timing: a CPU device, like the CPU model, has no GPU speed to give");

    CHECK(clReleaseKernel(session.add));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(session.queue));
    CHECK(clReleaseContext(session.context));
    printf("PASSED every sum is right, with OpenCL on a %s\n", on_gpu ? "GPU" : "CPU");
    return 0;
}
