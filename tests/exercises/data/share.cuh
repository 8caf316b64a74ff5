// Exercise 15's sharing, written in whichever way $VARIANT names, so that one build tries them all.
#pragma once

#include <string.h>

#include "work.cuh"

static bool is(const char *variant) {
    return strcmp(getenv("VARIANT"), variant) == 0;
}

static Part part_for(int gpu, int gpus, size_t n) {
    size_t each = n / gpus, extra = n % gpus, own = gpu;
    return {own * each + (own < extra ? own : extra), each + (own < extra)};
}

static void process(float *h_values, size_t n, float *const *d_values, int gpus) {
    cudaEvent_t done[MOST_GPUS];
    bool copies_later = is("copies-back-last") || is("waits-then-copies-each");
    for (int gpu = 0; gpu < gpus; gpu++) {
        Part part = part_for(gpu, gpus, n);
        size_t bytes = part.count * sizeof(float);
        float *h_part = h_values + part.start;
        float *d_part = d_values[is("all-on-one") || is("wrong-pointer") ? 0 : gpu];
        CHECK(cudaSetDevice(is("all-on-one") ? 0 : gpu));
        if (gpu > 0 && is("chained-by-events"))
            CHECK(cudaStreamWaitEvent(0, done[gpu - 1]));
        CHECK(cudaMemcpyAsync(d_part, h_part, bytes, cudaMemcpyDefault));
        size_t half = is("two-launches") ? part.count / 2 : 0;
        launch_square_roots(d_part, half);
        launch_square_roots(d_part + half, part.count - half);
        if (is("blocking-copy-back"))
            CHECK(cudaMemcpy(h_part, d_part, bytes, cudaMemcpyDefault));
        else if (!copies_later)
            CHECK(cudaMemcpyAsync(h_part, d_part, bytes, cudaMemcpyDefault));
        CHECK(cudaEventCreate(&done[gpu]));
        CHECK(cudaEventRecord(done[gpu]));
        if (is("takes-turns"))
            CHECK(cudaDeviceSynchronize());
        if (is("takes-turns-by-event"))
            CHECK(cudaEventSynchronize(done[gpu]));
    }
    for (int gpu = is("first-not-waited-for"); gpu < gpus; gpu++) {
        Part part = part_for(gpu, gpus, n);
        size_t bytes = part.count * sizeof(float);
        if (!is("waits-by-events") && !is("waits-for-current"))
            CHECK(cudaSetDevice(gpu));
        if (is("waits-by-events"))
            CHECK(cudaEventSynchronize(done[gpu]));
        else if (is("copies-back-last"))
            CHECK(cudaMemcpy(h_values + part.start, d_values[gpu], bytes, cudaMemcpyDefault));
        else
            CHECK(cudaDeviceSynchronize());
        if (is("waits-then-copies-each"))
            CHECK(cudaMemcpyAsync(h_values + part.start, d_values[gpu], bytes, cudaMemcpyDefault));
    }
    if (is("waits-then-copies-each"))
        CHECK(cudaDeviceSynchronize());
    for (int gpu = 0; gpu < gpus; gpu++)
        CHECK(cudaEventDestroy(done[gpu]));
}
