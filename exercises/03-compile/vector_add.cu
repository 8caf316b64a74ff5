// Adds two vectors on a GPU, checks every sum, and says how fast the memory went.
//
//     nvcc -O2 -o vector_add vector_add.cu
//     ./vector_add [THREADS_A_BLOCK [ELEMENTS]]
#include <cuda_runtime.h>
#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>

// A CUDA call reports an error only by what it returns, so every call goes through this.
#define CHECK(call) check((call), #call, __LINE__)

static void check(cudaError_t error, const char *call, int line) {
    if (error == cudaSuccess)
        return;
    printf("FAILED vector_add.cu:%d: %s: %s (%s)\n", line, call, cudaGetErrorString(error),
           cudaGetErrorName(error));
    if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver)
        puts("  fix: run this in a job that asks for a GPU with --gres");
    exit(1);
}

// A kernel: thousands of threads run it at once, and each works out which element is its own.
__global__ void add_plain(size_t n, const float *a, const float *b, float *c) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) // the last block may reach past the end
        c[i] = a[i] + b[i];
}

// Four elements a thread, each four in one 16-byte load, which keeps the memory busier.
__global__ void add_wide(size_t n, const float *a, const float *b, float *c) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 x = *(const float4 *)&a[i], y = *(const float4 *)&b[i];
        *(float4 *)&c[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    } else {
        for (; i < n; i++) // up to three are left over
            c[i] = a[i] + b[i];
    }
}

enum Form { PLAIN, WIDE, COPY };
static const char *const NAMES[] = {"plain", "wide", "copy"};

static void launch(Form form, size_t threads, size_t n, float *d_a, float *d_b, float *d_c) {
    if (form == PLAIN) // <<<blocks, threads a block>>>, with the blocks rounded up
        add_plain<<<(n + threads - 1) / threads, threads>>>(n, d_a, d_b, d_c);
    else if (form == WIDE)
        add_wide<<<(n + 4 * threads - 1) / (4 * threads), threads>>>(n, d_a, d_b, d_c);
    else // NVIDIA's own copy within the GPU, as a yardstick
        CHECK(cudaMemcpyAsync(d_c, d_a, n * sizeof(float), cudaMemcpyDeviceToDevice));
    CHECK(cudaGetLastError()); // a launch returns nothing: this asks whether it was refused
}

#ifdef WARPSHOP_CPU_MODEL
static const size_t USUAL_LENGTH = 10003;

static void print_speed(Form form, size_t, size_t, float *, float *, float *) {
    printf("SKIPPED timing %s: needs a GPU\n", NAMES[form]);
}
#else
static const size_t USUAL_LENGTH = 1 << 27; // 512 MiB an array, far more than any GPU's cache

static void print_speed(Form form, size_t threads, size_t n, float *d_a, float *d_b, float *d_c) {
    const int runs = 20;
    cudaEvent_t start, stop; // stamps in the GPU's queue: a launch returns before its kernel runs
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreate(&stop));
    for (int run = -3; run < runs; run++) { // the first three warm up
        if (run == 0)
            CHECK(cudaEventRecord(start));
        launch(form, threads, n, d_a, d_b, d_c);
    }
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));

    int kilohertz, bus_bits;
    CHECK(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 0));
    CHECK(cudaDeviceGetAttribute(&bus_bits, cudaDevAttrGlobalMemoryBusWidth, 0));
    double rated = 2.0 * kilohertz * bus_bits / 8 / 1e6;           // two transfers a clock
    double bytes = (form == COPY ? 2.0 : 3.0) * n * sizeof(float); // an add reads two, writes one
    double speed = bytes * runs / milliseconds / 1e6;
    printf("%-5s %7.1f GB/s, %.0f%% of the rated %.0f GB/s\n", NAMES[form], speed,
           100 * speed / rated, rated);
}
#endif

static size_t read_count(const char *word) {
    char *end;
    long long count = strtoll(word, &end, 10);
    if (*end || count < 1 || count > 1 << 30) {
        printf("FAILED usage: vector_add [THREADS_A_BLOCK [ELEMENTS]], each from 1 to 2^30\n");
        exit(2);
    }
    return count;
}

int main(int argc, char **argv) {
    size_t threads = argc > 1 ? read_count(argv[1]) : 256;
    size_t n = argc > 2 ? read_count(argv[2]) : USUAL_LENGTH, bytes = n * sizeof(float);
    cudaDeviceProp gpu;
    CHECK(cudaGetDeviceProperties(&gpu, 0));
    printf("GPU: %s (sm_%d%d)\n", gpu.name, gpu.major, gpu.minor);
    printf("adding %zu floats, %zu threads a block\n", n, threads);

    // The host (h_) and the device (d_) each have their own memory.
    float *h_values = (float *)malloc(bytes), *d_a, *d_b, *d_c;
    if (!h_values) {
        puts("FAILED out of host memory: raise the job's --mem");
        return 1;
    }
    CHECK(cudaMalloc(&d_a, bytes));
    CHECK(cudaMalloc(&d_b, bytes));
    CHECK(cudaMalloc(&d_c, bytes));

    // Scattered 22-bit fractions: 3 - a is then exact, and a's neighbour gives another sum.
    for (size_t i = 0; i < n; i++)
        h_values[i] = (float)(i * 2654435761U % (1 << 22)) / (1 << 22);
    CHECK(cudaMemcpy(d_a, h_values, bytes, cudaMemcpyHostToDevice));
    for (size_t i = 0; i < n; i++)
        h_values[i] = 3.0f - h_values[i];
    CHECK(cudaMemcpy(d_b, h_values, bytes, cudaMemcpyHostToDevice));

    for (Form form : {PLAIN, WIDE}) {
        CHECK(cudaMemset(d_c, 0, bytes)); // so that one form cannot pass on the other's sums
        launch(form, threads, n, d_a, d_b, d_c);
        CHECK(cudaMemcpy(h_values, d_c, bytes, cudaMemcpyDeviceToHost)); // waits for the kernel
        for (size_t i = 0; i < n; i++)
            if (h_values[i] != 3.0f) {
                printf("FAILED %s: element %zu is %g, not 3\n", NAMES[form], i, h_values[i]);
                exit(1);
            }
    }
    for (Form form : {PLAIN, WIDE, COPY})
        print_speed(form, threads, n, d_a, d_b, d_c);

    CHECK(cudaFree(d_a));
    CHECK(cudaFree(d_b));
    CHECK(cudaFree(d_c));
    free(h_values);
    printf("PASSED all %zu sums are 3.0, in both forms\n", n);
    return 0;
}
