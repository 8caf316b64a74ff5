// Exercise 13's solution, beside the same work with pinned memory and one stream.
// The target: 1.30.
#include "../exercises/13-streams/work.cuh"

#include "../solutions/13-streams/pipeline.cuh"
#include "lib/need_gpu.cuh"

// Checked, and then timed: the bytes that cross the bus, both ways, in a second.
template <typename Process> static double throughput(const char *name, Work work, Process process) {
    check_work(name, work, process);
    return gigabytes_per_second(2.0 * work.n * sizeof(float), wall_milliseconds(process, 11));
}

int main(void) {
    need_gpu("overlap");
    cudaStream_t streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        CHECK(cudaStreamCreate(&streams[i]));
    Work work = make_work(USUAL_LENGTH, USUAL_STEPS, allocate_host);

    // The baseline is in one piece, which is the fastest that one stream can do.
    double one = throughput("one stream", work, [&] { process_in_chunks(work, 1, streams, 1); });
    double several =
        throughput("overlap", work, [&] { process_in_chunks(work, CHUNKS, streams, STREAMS); });
    printf("overlap,%zu,%.1f,GB/s,pinned with one stream,%.1f,%.3f\n", work.n, several, one,
           several / one);

    free_host(work.h_in);
    free_host(work.h_out);
    CHECK(cudaFree(work.d_values));
    for (int i = 0; i < STREAMS; i++)
        CHECK(cudaStreamDestroy(streams[i]));
    return 0;
}
