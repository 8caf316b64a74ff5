#include "speed.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "channel.h"
#include "failure.h"
#include "history.h"

namespace warpshop {

static constexpr double TIMED_CALL_SECONDS = 0.6, NOISY = 1.15;

static Result timed(Size size, double estimate, const char *row = nullptr) {
    Plan plan = {size, FRACTIONS, TIME};
    plan.estimate = estimate;
    plan.row = row;
    return insist(plan);
}

// A kernel is taken to be on the rung whose share is nearest by ratio, since cards differ.
static void tell_next_rung(double share) {
    if (SPEC.ladder.size() == 0)
        return;
    double below = SPEC.ladder.begin()->share / 4;
    const Rung *next = nullptr;
    for (const Rung &rung : SPEC.ladder) {
        if (!next && share < sqrt(below * rung.share))
            next = &rung;
        below = rung.share;
    }
    tell(NOTE, next ? format("Next rung, going by its speed: %s: %s", next->name, next->idea)
                    : "Next rung: none, for it is about as fast as the top of the ladder");
}

static const char *speed_text(const Speed &speed, Timing timing) {
    const char *time = format("%.3f ms", timing.typical * 1e3);
    return speed.amount == 0 ? time
                             : format("%s, %.2f %s", time, speed.amount / timing.typical / 1e9,
                                      speed.is_bytes ? "GB/s" : "GFLOP/s");
}

void tell_speed() {
    const Tried *chosen = nullptr;
    for (const Tried &tried : history)
        if (tried.what.tier == TIMED && tried.seconds < TIMED_CALL_SECONDS)
            chosen = &tried;
    const Result result = chosen ? timed(chosen->what.size, chosen->seconds) : Result{};
    if (!chosen || result.no_room) {
        tell(NOTE,
             "note: it was not timed, since no size that would keep the GPU busy was quick enough");
        if (!chosen && !history.too_large)
            tell(SHARE, "0");
        return tell_next_rung(0);
    }
    const Speed &speed = result.speed;
    tell(NOTE,
         format("Speed at %s: %s", size_text(chosen->what.size), speed_text(speed, speed.own)));
    if (speed.baseline_name) {
        const double share = speed.baseline.typical / speed.own.typical;
        tell(NOTE,
             format("Baseline, %s: %s", speed.baseline_name, speed_text(speed, speed.baseline)));
        tell(NOTE, format("Share of the baseline: %.*f%%", share < 0.01 ? 3 : 1, 100 * share));
        tell_next_rung(share);
        if (!speed.has_stand_in)
            tell(SHARE, format("%.4f", share));
    } else {
        tell(NOTE, "note: there is no share of a baseline, because none can be used here");
    }
    if (speed.own.typical > NOISY * speed.own.best ||
        speed.baseline.typical > NOISY * speed.baseline.best)
        tell(NOTE, "note: the times varied a lot, so trust them little: is this GPU shared?");
}

static double rate(const Speed &speed, Timing timing) {
    return (speed.amount == 0 ? 1 : speed.amount / (speed.is_bytes ? 1e9 : 1e12)) / timing.typical;
}

// Both sides are checked before the timing, and ours after it too. False if there is no room.
static bool print_row(const char *row, Size size) {
    Plan plan = {size};
    plan.row = row;
    const Result first = insist(plan);
    if (first.no_room)
        return false;
    plan.mode = BASELINE_ALONE;
    const Result library = run_trial(plan);
    if (library.fault) {
        tell(BAD_SPEC, format("spec.cu: the baseline of %s is wrong", row));
        tell_fault(library);
        finish(1);
    }
    plan.mode = CHECK; // the first call included loading the code
    const Result result =
        timed(size, first.seconds < 0.1 ? insist(plan).seconds : first.seconds, row);
    if (result.no_room)
        return false;
    const Speed &speed = result.speed;
    const int numbers[] = {size.x, size.y, size.z};
    printf("%s,", row);
    for (int i = 0; i < SPEC.trial.sizes(); i++)
        printf("%s%d", i ? "x" : "", numbers[i]);
    printf(",%.5g,%s,", rate(speed, speed.own),
           speed.amount == 0 ? "calls/s"
           : speed.is_bytes  ? "GB/s"
                             : "TFLOP/s");
    if (!speed.baseline_name)
        return puts("none,,"), true;
    for (const char *at = speed.baseline_name; *at; at++)
        putchar(*at == ',' || *at == '"' ? ' ' : *at);
    printf(",%.5g,%.4f\n", rate(speed, speed.baseline), speed.baseline.typical / speed.own.typical);
    return true;
}

// With no size, at the largest for timing that there is room for, or else simply the largest.
static void print_row_that_fits(const char *row, Size size) {
    bool printed = size.x && print_row(row, size);
    for (const Case *what = sizes().end(); !size.x && !printed && what-- != sizes().begin();)
        printed = (what->tier == TIMED || what->tier == TELLING) && print_row(row, what->size);
    if (!printed)
        fprintf(stderr, "SKIPPED %s: this GPU has too little free memory\n", row);
}

void print_rows(const char *file) {
    print_row_that_fits(
        strcmp(file, backend::KERNEL) ? format("%s/%s", backend::KERNEL, file) : file, {});
    for (const Row &row : SPEC.rows)
        if (strcmp(row.file, file) == 0)
            print_row_that_fits(row.name, row.size);
}

} // namespace warpshop
