// Exercise 13's pipeline, written in whichever way $VARIANT names, so that one build tries them all.
#pragma once

static bool is(const char *variant) {
    return strcmp(getenv("VARIANT"), variant) == 0;
}

static float *allocate_host(size_t n) {
    float *h_values = is("pageable") || is("registered") ? host_floats(n) : NULL;
    if (is("registered"))
        CHECK(cudaHostRegister(h_values, n * sizeof(float), 0));
    if (!h_values)
        CHECK(cudaHostAlloc((void **)&h_values, n * sizeof(float), cudaHostAllocDefault));
    return h_values;
}

static void free_host(float *h_values) {
    if (is("registered")) {
        CHECK(cudaHostUnregister(h_values));
        free(h_values);
    } else if (!is("frees-nothing")) {
        CHECK(cudaFreeHost(h_values));
    }
}

static size_t start_of(int chunk, int chunks, size_t n) {
    size_t each = (n + chunks - 1) / chunks;
    if (is("drops-remainder"))
        return chunk * (n / chunks);
    if (is("whole-blocks"))
        each = (each + THREADS - 1) / THREADS * THREADS;
    if (is("last-chunk-has-all"))
        each = chunks / n;
    if (is("last-chunk-has-most"))
        each = n / chunks / 4;
    if (is("two-chunks"))
        each = (n + 1) / 2;
    return chunk == chunks || chunk * each > n ? n : chunk * each;
}

static void make_wait(cudaStream_t later, cudaStream_t earlier) {
    cudaEvent_t done;
    CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
    CHECK(cudaEventRecord(done, earlier));
    if (later)
        CHECK(cudaStreamWaitEvent(later, done));
    else
        CHECK(cudaEventSynchronize(done));
    CHECK(cudaEventDestroy(done));
}

enum Stage { IN, KERNEL, OUT };

static cudaStream_t stream_for(int stage, int chunk, const cudaStream_t *streams, int count) {
    if (is("stream-a-stage") || is("stream-a-stage-no-events"))
        return streams[stage % count];
    if (stage == OUT && (is("out-in-next") || is("out-in-next-with-event")))
        return streams[(chunk + 1) % count];
    if (stage == OUT && is("out-in-previous-with-event"))
        return streams[(chunk + count - 1) % count];
    if (stage == KERNEL && is("default-stream"))
        return 0;
    return streams[is("one-stream") ? 0 : is("two-streams") ? chunk % 2 % count : chunk % count];
}

static void queue(int stage, int chunk, Work work, int chunks, const cudaStream_t *streams, int count) {
    size_t start = start_of(chunk, chunks, work.n), n = start_of(chunk + 1, chunks, work.n) - start;
    size_t bytes = n * sizeof(float);
    float *d_chunk = work.d_values + start;
    cudaStream_t stream = stream_for(stage, chunk, streams, count);
    if (stage != IN && (is("stream-a-stage") || strstr(getenv("VARIANT"), "with-event")))
        make_wait(stream, stream_for(stage - 1, chunk, streams, count));

    if (stage == KERNEL) {
        launch_update(d_chunk, n, work.steps, stream);
    } else if (stage == IN && is("blocking-copy")) {
        CHECK(cudaMemcpy(d_chunk, work.h_in + start, bytes, cudaMemcpyHostToDevice));
    } else if (stage == IN && is("through-pageable")) {
        float *h_copy = (float *)memcpy(host_floats(n + 1), work.h_in + start, bytes);
        CHECK(cudaMemcpyAsync(d_chunk, h_copy, bytes, cudaMemcpyHostToDevice, stream));
    } else if (stage == IN) {
        CHECK(cudaMemcpyAsync(d_chunk, work.h_in + start, bytes, cudaMemcpyDefault, stream));
    } else {
        CHECK(cudaMemcpyAsync(work.h_out + start, d_chunk, bytes, cudaMemcpyDefault, stream));
    }
}

static void process_in_chunks(Work work, int chunks, const cudaStream_t *streams, int count) {
    if (is("stage-by-stage") || is("waits-before-copies-out")) {
        for (int stage = IN; stage <= OUT; stage++) {
            if (stage == OUT && is("waits-before-copies-out"))
                CHECK(cudaDeviceSynchronize());
            for (int chunk = 0; chunk < chunks; chunk++)
                queue(stage, chunk, work, chunks, streams, count);
        }
        return;
    }
    for (int chunk = 0; chunk < chunks; chunk++) {
        cudaStream_t stream = streams[chunk % count];
        if (is("waits-before-reusing-a-stream"))
            CHECK(cudaStreamSynchronize(stream));
        for (int stage = IN; stage <= OUT; stage++)
            queue(stage, chunk, work, chunks, streams, count);
        if (is("waits-each-chunk"))
            CHECK(cudaStreamSynchronize(stream));
        if (is("waits-for-an-event"))
            make_wait(NULL, stream);
        if (is("chained-by-events"))
            make_wait(streams[(chunk + 1) % count], stream);
        if (is("polls-each-chunk"))
            while (cudaStreamQuery(stream) == cudaErrorNotReady) {}
        if (is("frees-each-chunk"))
            free_host(allocate_host(1));
    }
    if (is("waits-at-end"))
        CHECK(cudaDeviceSynchronize());
}
