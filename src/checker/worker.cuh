// The worker: it takes the student's function through the sizes, from the smallest up.
#pragma once

#include <limits.h>

#include "speed.cuh"

enum { MOST_SIZES = 100, EXTREME_SECONDS = 3, SIZES_TRIED_AGAIN = 3, TINY_WORK = 64 };

// Slow code is not wrong code: past these times it is tried at fewer sizes, and is told so.
static const double EDGE_SECONDS = 1, LARGE_CALL_SECONDS = 1.5, TIMED_CALL_SECONDS = 0.6;
static const double SANITIZED_SECONDS = 1.5, HELD_UP_SECONDS = 0.05, ALWAYS_SLOW_SECONDS = 0.1;

struct History {
    struct Tried {
        Size size;
        double seconds;
    } tried[MOST_SIZES];
    int count, too_slow, too_large, unwanted;
    double quickest = INFINITY, edge_seconds;
    double slowest_tiny; // on a shared GPU, about the longest wait for a turn
    bool unfinished;
};

// For a GPU that many share: WARPSHOP_MOST_WORK limits the product of the large sizes.
static bool is_unwanted(Size size) {
    const char *most = getenv("WARPSHOP_MOST_WORK");
    return most && *most && size.tier > EDGE && size.work() > atof(most);
}

// From the largest size tried that fits inside this one. What every call costs does not grow.
static double predict_seconds(const History &history, Size size) {
    History::Tried nearest = history.tried[0];
    for (int i = 0; i < history.count; i++) {
        const Size other = history.tried[i].size;
        if (other.x <= size.x && other.y <= size.y && other.z <= size.z &&
            other.work() > nearest.size.work())
            nearest = history.tried[i];
    }
    const double fixed = ON_CPU_MODEL ? history.quickest : 2 * history.slowest_tiny;
    return fmax(0, nearest.seconds - fixed) * size.work() / nearest.size.work();
}

// As a huge fixed grid is on the model. It then gets the calls that tell most, and no repeats.
static bool is_always_slow(const History &history) {
    return ON_CPU_MODEL && history.count && history.quickest > ALWAYS_SLOW_SECONDS;
}

static bool is_too_slow(const History &history, Size size) {
    if (size.tier >= EDGE && is_always_slow(history))
        return size.work() < exercise().most_model_work; // the largest may be past its grid
    if (size.tier == EDGE)
        return history.edge_seconds > EDGE_SECONDS * (ON_CPU_MODEL ? 1 : 8);
    return size.tier > EDGE && predict_seconds(history, size) > LARGE_CALL_SECONDS;
}

static void try_size(History &history, Size size) {
    Trial trial;
    if (!open_trial(trial, size)) {
        if (size.tier <= EDGE)
            require(cudaErrorMemoryAllocation);
        history.too_large++;
        return;
    }
    if (size.tier == EXTREME)
        trial.time_limit = EXTREME_SECONDS;
    const Result result = insist(trial, run_trial(trial, WHOLE, next_seed()));
    double seconds = result.seconds;
    // A call that was only held up, on a shared GPU, must not cost the larger sizes their turn.
    const bool held_up = !ON_CPU_MODEL && size.tier > EDGE &&
                         seconds > HELD_UP_SECONDS + 2 * predict_seconds(history, size);
    if (held_up || (size.tier <= EDGE && (size.tier == TELLING || !is_always_slow(history)))) {
        trial.last_block_first = ON_CPU_MODEL;
        const Numbers numbers = held_up ? WHOLE : FRACTIONS;
        seconds = fmin(seconds, insist(trial, run_trial(trial, numbers, next_seed())).seconds);
    }
    close_trial(trial);
    history.tried[history.count++] = {size, seconds};
    history.quickest = fmin(history.quickest, seconds);
    history.slowest_tiny = fmax(history.slowest_tiny, size.work() <= TINY_WORK ? seconds : 0);
    history.edge_seconds += size.tier == EDGE ? 2 * seconds : 0;
    history.unfinished |= result.unfinished;
}

#ifdef WARPSHOP_CPU_MODEL

// A grid that is too tall shows in the launch alone, without running its millions of threads.
static void try_launch_alone(Size size) {
    Trial trial;
    if (!open_trial(trial, size))
        return;
    fill_arrays(trial, WHOLE, next_seed());
    trial.launch_alone = true;
    const Result result = run_calls(trial, 1);
    trial.launch_alone = false;
    insist(trial, result);
    close_trial(trial);
}

static void tell_profile(Size size) {
    Trial trial;
    if (!open_trial(trial, size))
        return;
    warpshop_cpu::profile_start();
    insist(trial, run_trial(trial, WHOLE, next_seed()));
    tell(NOTE, format("One call at %s:", size_text(size)));
    tell(PROFILE);
    warpshop_cpu::profile_print();
    tell(RETURNED);
    close_trial(trial);
}

#else

static void try_launch_alone(Size) {}
static void tell_profile(Size) {}

#endif

static void try_marked_sizes(History &history) {
    for (Size size : exercise().sizes) {
        if (ON_CPU_MODEL && size.tier == LONG)
            try_launch_alone(size);
        else if (size.tier == EXTREME || (ON_CPU_MODEL && size.work() > exercise().most_model_work))
            continue;
        else if (is_unwanted(size))
            history.unwanted++;
        else if (is_too_slow(history, size))
            history.too_slow++;
        else
            try_size(history, size);
    }
    // What a large call left behind can spoil a small one.
    int again = 0;
    for (Size size : exercise().sizes) {
        Trial trial;
        if (size.tier <= TELLING && again++ < (is_always_slow(history) ? 1 : SIZES_TRIED_AGAIN) &&
            open_trial(trial, size)) {
            insist(trial, run_trial(trial, WHOLE, next_seed()));
            close_trial(trial);
        }
    }
}

static void tell_coverage(const History &history) {
    if (history.unfinished)
        tell(NOTE, "warning: work was still running in a stream that the default stream does not "
                   "wait for. The checker waited for it, but another caller may not: synchronise "
                   "that stream before you return");
    if (history.too_slow)
        tell(NOTE, format("note: %d size%s would have taken too long, and went untried",
                          history.too_slow, plural(history.too_slow)));
    if (history.unwanted)
        tell(NOTE,
             format("note: WARPSHOP_MOST_WORK left %d size%s untried, and the speed unmeasured",
                    history.unwanted, plural(history.unwanted)));
    if (history.too_large)
        tell(NOTE, format("note: %d size%s would not fit in the free memory, and went untried",
                          history.too_large, plural(history.too_large)));
    Size largest = history.tried[0].size;
    for (int i = 0; i < history.count; i++)
        if (history.tried[i].size.work() > largest.work())
            largest = history.tried[i].size;
    tell(ALL_RIGHT, format("right to %s precision at %d sizes, up to %s",
                           allows_tf32() ? "TF32" : "FP32", history.count, size_text(largest)));
}

static void time_largest_size(const History &history) {
    if (history.unwanted)
        return;
    for (int i = history.count - 1; i >= 0; i--)
        if (history.tried[i].size.tier == TIMED && history.tried[i].seconds < TIMED_CALL_SECONDS)
            return tell_speed(history.tried[i].size, history.tried[i].seconds);
    tell(NOTE, "note: it is too slow to be timed at a size that would keep the GPU busy");
    tell(NOTE, next_rung(0));
}

static void check_everything() {
    static History history;
    try_marked_sizes(history);
    if (!ON_CPU_MODEL)
        time_largest_size(history);
    else if (!is_always_slow(history) &&
             predict_seconds(history, exercise().profiled) < LARGE_CALL_SECONDS)
        tell_profile(exercise().profiled);
    tell_coverage(history);
    for (Size size : exercise().sizes)
        if (size.tier == EXTREME && !ON_CPU_MODEL && !is_unwanted(size) &&
            !is_too_slow(history, size))
            try_size(history, size);
}

// The values have been checked already; here the tool watches how they come about.
static void check_under_sanitizer() {
    accesses_are_watched = true;
    double seconds = 0;
    for (Size size : exercise().sizes) {
        Trial trial;
        if (size.tier > TELLING || seconds > SANITIZED_SECONDS || !open_trial(trial, size))
            continue;
        const Result result = run_trial(trial, WHOLE, next_seed());
        seconds += size.work() > 1 ? result.seconds : 0; // the first call includes the tool's start
        if (result.fault) {
            tell_fault(trial.call, result);
            finish(1);
        }
        close_trial(trial);
    }
    tell(ALL_RIGHT);
}

// `./transpose 33 31`: one call with no supervisor, for a debugger or a profiler.
static void check_one_size(int count, char **words) {
    int numbers[3] = {1, 1, 1}, wanted = 0;
    for (const char *at = exercise().size_format; *at; at++)
        wanted += *at == '%';
    bool valid = count == wanted;
    for (int i = 0; valid && i < count; i++) {
        char *end;
        const long number = strtol(words[i], &end, 10);
        valid = !*end && number >= 1 && number <= INT_MAX;
        numbers[i] = (int)number;
    }
    const Size size = {CORE, numbers[0], numbers[1], numbers[2]};
    Trial trial;
    accesses_are_watched = true;
    if (!valid || size.work() > 1e15 || !open_trial(trial, size)) {
        fprintf(stderr, "usage: ./%s to be marked, or with %d size%s that the memory can hold\n",
                exercise().name, wanted, plural(wanted));
        finish(2);
    }
    print_device();
    if (ON_CPU_MODEL)
        tell_profile(size);
    else
        insist(trial, run_trial(trial, WHOLE, next_seed()));
    tell(NOTE, format("Right at %s. With no arguments it tries every size.", size_text(size)));
}

[[noreturn]] static void work(int count, char **words) {
    cudaDeviceProp device;
    setvbuf(stdout, NULL, _IOLBF, 0); // so that a crash loses nothing that was printed
    require(cudaGetDeviceProperties(&device, 0));
    tell(DEVICE, format("%s (sm_%d%d)", device.name, device.major, device.minor));
    if (count == 0)
        check_everything();
    else if (strcmp(words[0], SANITIZED_ARGUMENT) == 0)
        check_under_sanitizer();
    else
        check_one_size(count, words);
    finish(0);
}
