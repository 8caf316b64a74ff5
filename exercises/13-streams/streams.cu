// Checks pipeline.cuh, then times the same work with pageable memory, pinned memory and streams.
// Usage: streams [STEPS], where STEPS sets how long the kernel takes.
#include "overlap.cuh"
#include "timing.cuh"
#include "work.cuh"

#include "pipeline.cuh"

enum { MODEL_LENGTH = 1 << 15 };

static cudaStream_t streams[STREAMS];

static int read_steps(int argc, char **argv) {
    if (argc < 2)
        return ON_CPU_MODEL ? 10 : USUAL_STEPS;
    char *end;
    long steps = strtol(argv[1], &end, 10);
    if (argc > 2 || *end || steps < 1 || steps > MOST_STEPS) {
        printf("FAILED usage: streams [STEPS], with STEPS from 1 to %d\n", MOST_STEPS);
        exit(2);
    }
    return (int)steps;
}

static void require(bool holds, const char *what, const char *otherwise, int todo) {
    if (!holds) {
        printf("FAILED %s: %s\n  fix: see TODO %d in pipeline.cuh\n", what, otherwise, todo);
        exit(1);
    }
}

static bool is_pinned(const float *h_values) {
    cudaPointerAttributes attributes;
    CHECK(cudaPointerGetAttributes(&attributes, h_values));
    return attributes.type == cudaMemoryTypeHost;
}

static void check_allocation(void) {
    float *h_values = allocate_host(1000);
    require(is_pinned(h_values), "allocate_host", "its memory is not pinned", 1);
    free_host(h_values);
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): this asks about the address, and reads nothing
    require(!is_pinned(h_values), "free_host", "the memory is still pinned afterwards", 1);
}

#ifdef WARPSHOP_CPU_MODEL
static void check_copies(const char *name, const char *which, Pieces copies, Pieces kernels) {
    require(!copies.empty(), name, "each chunk needs a copy in, and another out", 2);
    for (size_t copy : copies) {
        require(!warpshop_cpu::work_at(copy).pageable, name,
                "a copy uses pageable memory, which holds up the host", 2);
        require(amount_of({copy}) <= amount_of(copies) / 2, name,
                "one copy has most of the values, so little can run beside it", 2);
    }
    double share = share_overlapped(copies, kernels);
    char message[250];
    snprintf(message, sizeof message,
             "only %.0f%% of the copies %s can overlap the kernels. Look for a call that makes the "
             "host wait, work in the default stream, or a chunk that is queued behind the last one",
             100 * share, which);
    require(share >= ENOUGH_OVERLAP, name, message, 2);
}

static void queue_and_judge(const char *name, Work work, int chunks, int stream_count) {
    size_t first = warpshop_cpu::work_count();
    process_in_chunks(work, chunks, streams, stream_count);
    if (work.n < MODEL_LENGTH) // a few small chunks show wrong results, but little of overlap
        return;
    Pieces kernels = pieces_since(first, warpshop_cpu::Work::kernel, 0);
    require(2 * (int)kernels.size() >= chunks, name, "each chunk needs its own launch_update", 2);
    check_copies(name, "in", pieces_since(first, warpshop_cpu::Work::to_device, 0), kernels);
    check_copies(name, "out", pieces_since(first, warpshop_cpu::Work::to_host, 0), kernels);
}
#else
static void queue_and_judge(const char *, Work work, int chunks, int stream_count) {
    process_in_chunks(work, chunks, streams, stream_count);
}
#endif

// On the first n values only.
static void check_pipeline(Work work, size_t n, int chunks, int stream_count) {
    char name[100];
    snprintf(name, sizeof name, "process_in_chunks with n = %zu, %d chunks and %d streams", n,
             chunks, stream_count);
    work.n = n;
    check_work(name, work, [&] { queue_and_judge(name, work, chunks, stream_count); });
}

static void time_stages(const char *memory, Work work) {
    size_t bytes = work.n * sizeof(float);
    double in = wall_milliseconds(
        [&] { CHECK(cudaMemcpy(work.d_values, work.h_in, bytes, cudaMemcpyHostToDevice)); });
    double kernel = wall_milliseconds([&] { launch_update(work.d_values, work.n, work.steps, 0); });
    double out = wall_milliseconds(
        [&] { CHECK(cudaMemcpy(work.h_out, work.d_values, bytes, cudaMemcpyDeviceToHost)); });
    printf("%-8s stages: copy in %.2f ms (%.1f GB/s), kernel %.2f ms, copy out %.2f ms\n", memory,
           in, gigabytes_per_second(bytes, in), kernel, out);
}

static double time_chunks(Work work, int chunks, int stream_count) {
    return wall_milliseconds([&] { process_in_chunks(work, chunks, streams, stream_count); });
}

static void time_everything(Work pinned, Work pageable) {
    printf("%.0f MiB each way, %d steps, %d copy engines\n", pinned.n * sizeof(float) / 1048576.0,
           pinned.steps, device_attribute(cudaDevAttrAsyncEngineCount));
    time_stages("pageable", pageable);
    time_stages("pinned", pinned);

    printf("\npageable, whole:     %7.2f ms\n",
           wall_milliseconds([&] { process_whole(pageable); }));
    printf("pageable, %d streams: %7.2f ms\n", STREAMS, time_chunks(pageable, CHUNKS, STREAMS));
    printf("pinned, whole:       %7.2f ms\n", wall_milliseconds([&] { process_whole(pinned); }));
    printf("pinned, %d streams:   %7.2f ms\n", STREAMS, time_chunks(pinned, CHUNKS, STREAMS));

    printf("\nchunks, 1 stream ms, %d streams ms\n", STREAMS);
    for (int chunks = 1; chunks <= 2048; chunks *= 2)
        printf("%6d, %11.2f, %12.2f\n", chunks, time_chunks(pinned, chunks, 1),
               time_chunks(pinned, chunks, STREAMS));
}

int main(int argc, char **argv) {
    int steps = read_steps(argc, argv);
    print_device();
    for (int i = 0; i < STREAMS; i++)
        CHECK(cudaStreamCreate(&streams[i]));
    check_allocation();
    Work pinned = make_work(ON_CPU_MODEL ? (int)MODEL_LENGTH : USUAL_LENGTH, steps, allocate_host);
    Work pageable = make_work(pinned.n, steps, host_floats);

    check_pipeline(pinned, pinned.n, CHUNKS, STREAMS);
    check_pipeline(pinned, 1009, 7, 3);
    check_pipeline(pinned, 1009, 1, 1);
    check_work("process_whole", pageable, [&] { process_whole(pageable); });
    if (ON_CPU_MODEL)
        puts("SKIPPED the timings: they need a GPU");
    else
        time_everything(pinned, pageable);

    free_host(pinned.h_in);
    free_host(pinned.h_out);
    free(pageable.h_in);
    free(pageable.h_out);
    CHECK(cudaFree(pinned.d_values));
    CHECK(cudaFree(pageable.d_values));
    for (int i = 0; i < STREAMS; i++)
        CHECK(cudaStreamDestroy(streams[i]));
    printf("PASSED the results are right%s\n",
           ON_CPU_MODEL ? ", and the chunks are free to overlap" : "");
    return 0;
}
