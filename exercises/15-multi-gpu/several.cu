// Checks share.cuh on 1, 2, ... of the GPUs that this job can see, and times each.
#include "compare.cuh"
#include "inputs.cuh"
#include "overlap.cuh"
#include "share.cuh"
#include "timing.cuh"

static void require(bool holds, int todo, size_t n, int gpus, const char *otherwise) {
    if (!holds) {
        printf("FAILED with n = %zu and gpus = %d: %s\n  fix: see TODO %d in share.cuh\n", n, gpus,
               otherwise, todo);
        exit(1);
    }
}

// This needs no GPU, so every count is tried whatever the job was given.
static void check_parts(size_t n, int gpus) {
    size_t next = 0;
    for (int gpu = 0; gpu < gpus; gpu++) {
        Part part = part_for(gpu, gpus, n);
        require(part.start == next, 1, n, gpus, "a part does not start where the last one ended");
        require(part.count - n / gpus <= 1, 1, n, gpus,
                "the parts differ in size by more than one");
        next += part.count;
    }
    require(next == n, 1, n, gpus, "the parts do not add up to all of the values");
}

static float input(size_t i) {
    return 5 + 4 * random_float(15, i);
}

#ifdef WARPSHOP_CPU_MODEL
// A right result does not show that the GPUs worked together. The model's order of work does.
static void process_and_judge(float *h_values, size_t n, float *const *d_values, int gpus) {
    size_t first = warpshop_cpu::work_count();
    process(h_values, n, d_values, gpus);
    Pieces kernels[MOST_GPUS];
    for (int gpu = 0; gpu < gpus; gpu++) {
        kernels[gpu] = pieces_since(first, warpshop_cpu::Work::kernel, gpu);
        require(amount_of(kernels[gpu]) >= part_for(gpu, gpus, n).count, 2, n, gpus,
                "a GPU did not get its part");
        for (int other = 0; other < gpu; other++)
            require(kernels[gpu].empty() || kernels[other].empty() ||
                        share_overlapped(kernels[gpu], kernels[other]) >= ENOUGH_OVERLAP,
                    2, n, gpus, "it waits for one GPU before it starts the next");
    }
}
#else
static void process_and_judge(float *h_values, size_t n, float *const *d_values, int gpus) {
    process(h_values, n, d_values, gpus);
}
#endif

static void check_process(float *h_values, size_t n, float *const *d_values, int gpus) {
    for (size_t i = 0; i < n; i++)
        h_values[i] = input(i);
    process_and_judge(h_values, n, d_values, gpus);
    // If a GPU has not been waited for, the model stops here with a race.
    auto expected = [](size_t i) { return sqrt((double)input(i)); };
    if (!all_close("square roots", h_values, n, expected, 1e-6))
        exit(1);
}

static void try_on(int gpus, size_t n) {
    float *h_values, *d_values[MOST_GPUS];
    CHECK(cudaMallocHost(&h_values, n * sizeof(float)));
    for (int gpu = 0; gpu < gpus; gpu++) {
        CHECK(cudaSetDevice(gpu));
        CHECK(cudaMalloc(&d_values[gpu], (n / gpus + 1) * sizeof(float)));
    }
    const size_t sizes[] = {n, 1001, 3, 1};
    for (size_t size : sizes)
        check_process(h_values, size, d_values, gpus);

    if (ON_CPU_MODEL)
        printf("SKIPPED timing on %d: it needs a GPU\n", gpus);
    else
        printf("on %d: %.2f ms\n", gpus,
               wall_milliseconds([&] { process(h_values, n, d_values, gpus); }));
    for (int gpu = 0; gpu < gpus; gpu++)
        CHECK(cudaFree(d_values[gpu]));
    CHECK(cudaFreeHost(h_values));
}

int main(void) {
    print_device();
    int visible;
    CHECK(cudaGetDeviceCount(&visible));
    printf("devices visible: %d\n", visible);
    for (int gpus = 1; gpus <= 4; gpus++)
        for (size_t n = 1; n <= 50; n++)
            check_parts(n, gpus);

    int most = visible < MOST_GPUS ? visible : MOST_GPUS;
    for (int gpus = 1; gpus <= most; gpus++)
        try_on(gpus, ON_CPU_MODEL ? 2003 : 16777259); // primes, which no count divides
    printf("PASSED the work is shared and right on up to %d %s%s%s\n", most,
           ON_CPU_MODEL ? "device" : "GPU", most == 1 ? "" : "s",
           ON_CPU_MODEL ? " of the CPU model" : "");
    return 0;
}
