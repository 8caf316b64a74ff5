// A right kernel's speed as a share of a library's, and the rung to try next. It fails nobody.
#pragma once

#include "failure.cuh"
#include "timing.cuh"

enum { MOST_BATCHES = 5, MOST_CALLS_IN_BATCH = 10 };
static const double BATCH_SECONDS = 0.02, TIMING_SECONDS = 0.3, NOISY = 1.15;

static int clamped(double value, int most) {
    return (int)fmax(1, fmin(most, value));
}

struct Timing {
    double best, typical; // seconds a call
};

// By the host's clock until the GPU is idle, because events in the default stream would miss
// work in another. Several calls to a batch hide the wait at its end.
template <typename Batch> static Timing time_batches(Batch seconds_a_call, double estimate) {
    double times[MOST_BATCHES];
    const int calls = clamped(BATCH_SECONDS / estimate, MOST_CALLS_IN_BATCH);
    const int batches = clamped(TIMING_SECONDS / estimate, MOST_BATCHES);
    for (int i = 0; i < batches; i++)
        times[i] = seconds_a_call(calls);
    const double typical = median(times, batches);
    return {times[0], typical};
}

// Zeros if the library does not work here.
static Timing time_baseline(Baseline baseline, const Call &call) {
    bool works = baseline.run && baseline.run(call) && cudaDeviceSynchronize() == cudaSuccess;
    auto batch = [&](int calls) {
        const double start = seconds_now();
        for (int i = 0; i < calls; i++)
            works = works && baseline.run(call);
        works = works && cudaDeviceSynchronize() == cudaSuccess;
        return (seconds_now() - start) / calls;
    };
    const Timing timing = time_batches(batch, batch(1));
    cudaGetLastError();
    return works ? timing : Timing{};
}

// A kernel is taken to be on the rung whose share is nearest by ratio, since cards differ.
static const char *next_rung(double share) {
    double below = exercise().ladder.begin()->share / 4;
    const Rung *next = NULL;
    for (const Rung &rung : exercise().ladder) {
        if (!next && share < sqrt(below * rung.share))
            next = &rung;
        below = rung.share;
    }
    return next ? format("Next rung, going by its speed: %s: %s", next->name, next->idea)
                : "Next rung: none, for it is about as fast as the top of the ladder";
}

static const char *speed_text(Size size, double seconds) {
    return format("%.3f ms, %.2f %s", seconds * 1e3,
                  size.work() * exercise().amount_per_work / seconds / 1e9, exercise().unit);
}

static void tell_speed(Size size, double estimate) {
    Trial trial;
    if (!open_trial(trial, size))
        return;
    fill_arrays(trial, FRACTIONS, next_seed());
    const Timing own = time_batches(
        [&](int calls) { return insist(trial, run_calls(trial, calls)).seconds; }, estimate);
    insist(trial, run_trial(trial, FRACTIONS, next_seed()));
    tell(NOTE, format("Speed at %s: %s", size_text(size), speed_text(size, own.typical)));

    const Baseline baseline = find_baseline();
    const Timing library = time_baseline(baseline, trial.call);
    if (library.typical > 0) {
        tell(NOTE, format("Baseline, %s: %s", baseline.name, speed_text(size, library.typical)));
        const double share = library.typical / own.typical;
        tell(NOTE, format("Share of the baseline: %.*f%%", share < 0.01 ? 3 : 1, 100 * share));
        tell(NOTE, next_rung(share));
    } else {
        tell(NOTE, format("note: there is no share of a baseline, because %s cannot be used here",
                          baseline.name));
    }
    if (own.typical > NOISY * own.best || library.typical > NOISY * library.best)
        tell(NOTE, "note: the times varied a lot, so trust them little: is this GPU shared?");
    close_trial(trial);
}
