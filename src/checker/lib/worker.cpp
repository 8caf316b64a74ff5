#include "worker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "channel.h"
#include "failure.h"
#include "history.h"
#include "launches.h"
#include "picture.h"
#include "reach.h"
#include "speed.h"

namespace warpshop {
namespace {

enum { EXTREME_SECONDS = 3, SIZES_TRIED_AGAIN = 3 };

// Slow code is not wrong code: past these times it is tried at fewer sizes, and is told so.
constexpr double EDGE_SECONDS = 8, LARGE_CALL_SECONDS = 1.5, LARGE_SPEC_SECONDS = 2.5;
constexpr double SANITIZED_SECONDS = 1.5, HELD_UP_SECONDS = 0.05, QUICK_SECONDS = 0.05;

// As a large fixed grid is on the model. It then gets one call at most sizes, and not two.
bool is_always_slow() {
    return backend::IS_MODEL && history.count && history.quickest > QUICK_SECONDS / 2;
}

// If there is not time for every edge, those that are tried are spread evenly over them.
bool is_thinned_out(Case what) {
    static double turn, spent;
    int edges = 0;
    for (const Case &other : sizes())
        edges += other.tier == EDGE;
    const double seconds = fmax(history.quickest, history.nearest(what.size).seconds);
    turn += EDGE_SECONDS / (edges * history.quickest + 1e-9);
    if (turn < 1 || spent > EDGE_SECONDS)
        return true;
    turn--;
    spent += seconds;
    return false;
}

bool is_too_slow(Case what) {
    if (what.tier == EDGE)
        return is_thinned_out(what);
    if (backend::IS_MODEL && what.tier > EDGE && history.quickest > LARGE_CALL_SECONDS / 2)
        return what.size.work() < sizes().most_model_work; // the largest may be past its grid
    return what.tier > EDGE && (history.predict_seconds(what.size) > LARGE_CALL_SECONDS ||
                                history.predict_spec_seconds(what.size) > LARGE_SPEC_SECONDS);
}

void try_size(Case what) {
    Plan plan = {what.size};
    plan.time_limit = what.tier == EXTREME ? EXTREME_SECONDS : plan.time_limit;
    Result result = insist(plan);
    if (result.no_room && what.tier <= EDGE)
        heard::broken({"cudaErrorMemoryAllocation", "out of memory"});
    if (result.no_room)
        return void(history.too_large++);
    // A call that was only held up, on a shared GPU, must not cost the larger sizes their turn.
    const bool held_up = !backend::IS_MODEL && what.tier > EDGE &&
                         result.seconds > HELD_UP_SECONDS + 2 * history.predict_seconds(what.size);
    if (held_up || what.tier == TELLING || (what.tier <= EDGE && !is_always_slow())) {
        plan.last_block_first = backend::IS_MODEL;
        plan.numbers = held_up ? WHOLE : FRACTIONS;
        plan.seed = next_seed();
        const Result second = insist(plan);
        result.seconds = second.no_room ? result.seconds : fmin(result.seconds, second.seconds);
    }
    history.add(what, result);
}

void try_marked_sizes() {
    for (const Case &what : sizes()) {
        if (what.tier == EXTREME ||
            (backend::IS_MODEL &&
             (what.tier == LONG || what.size.work() > sizes().most_model_work)))
            continue;
        if (is_unwanted(what))
            history.unwanted++;
        else if (is_too_slow(what))
            history.too_slow++;
        else
            try_size(what);
    }
    // What a large call left behind can spoil a small one. Memory that the first of these allocates
    // may be kept for the next, but not for ever.
    int again = 0;
    size_t allocations[SIZES_TRIED_AGAIN + 1] = {backend::allocation_count()};
    for (const Case &what : sizes())
        if (what.tier <= TELLING && again < SIZES_TRIED_AGAIN - is_always_slow()) {
            insist({what.size});
            allocations[++again] = backend::allocation_count();
        }
    if (again > 1)
        backend::warn_of_leaks(allocations[0], allocations[1]);
}

void tell_profile(Size size) {
    if (insist({size, WHOLE, PROFILE_CALL}).no_room)
        return;
    tell(NOTE, format("One call at %s:", size_text(size)));
    tell(PROFILE);
    backend::print_profile();
    tell(RETURNED);
}

void tell_count(int count, const char *what_happened) {
    if (count)
        tell(NOTE,
             format("note: %d size%s %s, and went untried", count, plural(count), what_happened));
}

void tell_coverage() {
    if (history.unfinished)
        tell(NOTE, "warning: work was still running in a stream that the default stream does not "
                   "wait for. The checker waited for it, but another caller may not: synchronise "
                   "that stream before you return");
    tell_count(history.too_slow, "would have taken too long");
    if (history.unwanted)
        tell(NOTE,
             format("note: WARPSHOP_MOST_WORK left %d size%s untried, and the speed unmeasured",
                    history.unwanted, plural(history.unwanted)));
    tell_count(history.too_large, "would not fit in the free memory");
    Size largest = {}, quick = sizes().telling;
    for (const Tried &tried : history) {
        const Size size = tried.what.size;
        largest = size.work() > largest.work() ? size : largest;
        if (size.work() > quick.work() && tried.what.tier != LONG &&
            tried.seconds + tried.spec_seconds < QUICK_SECONDS)
            quick = size;
    }
    tell(QUICK_SIZE, format("%d %d %d", quick.x, quick.y, quick.z));
    tell(ALL_RIGHT, format("%s at %d size%s, up to %s", history.accuracy, history.count,
                           plural(history.count), size_text(largest)));
}

void check_everything() {
    try_marked_sizes();
    if (threads_launched == 0) {
        tell(CALLING, "0 ");
        fail_for_no_kernel("the answers are right, but it launches no kernel of its own");
    }
    if (backend::IS_MODEL) {
        reach_further();
        if (history.quickest + history.predict_seconds(sizes().profiled) < LARGE_CALL_SECONDS / 3)
            tell_profile(sizes().profiled);
        tell_wide_blocks();
    } else if (!history.unwanted) {
        tell_speed();
    }
    tell_coverage();
    for (const Case &what : sizes())
        if (what.tier == EXTREME && !backend::IS_MODEL && !is_unwanted(what) && !is_too_slow(what))
            try_size(what);
}

// The values have been checked already; here the tool watches how they come about.
void check_under_sanitizer() {
    leave_out_guard_zones();
    double seconds = 0;
    for (const Case &what : sizes()) {
        if (what.tier > TELLING || seconds > SANITIZED_SECONDS)
            continue;
        const Result result = run_trial({what.size});
        seconds +=
            &what == sizes().cases ? 0 : result.seconds; // the first includes the tool's start
        if (result.fault) {
            tell_fault(result);
            finish(1);
        }
    }
    tell(ALL_RIGHT);
}

bool is_right(const Plan &plan) {
    const Result result = run_trial(plan);
    return !result.fault && !result.no_room;
}

// If the answer is right though the student's kernels saw only zeros, something else worked it out.
// That is unless zeros give the same answer. Whatever else goes wrong here is no fault.
void check_blinded(const char *words) {
    Plan plan = {{}, WHOLE, BLIND_OWN_WORK};
    plan.time_limit = EXTREME_SECONDS;
    if (sscanf(words, "%d %d %d", &plan.size.x, &plan.size.y, &plan.size.z) != 3 || !is_right(plan))
        return;
    plan.mode = BLIND_EVERYTHING;
    if (run_trial(plan).fault != WRONG_VALUES)
        return;
    tell(ALL_RIGHT);
    fail_for_no_kernel(
        "the answer is right even when the inputs are hidden from its own kernels, so "
        "they do not work it out");
}

// `./transpose 33 31`: one call with no supervisor, for a debugger or a profiler.
void check_one_size(int count, char **words) {
    const int wanted = SPEC.trial.sizes();
    Size size;
    leave_out_guard_zones();
    printf("GPU: %s\n", backend::device());
    if (!read_size(count, words, &size) ||
        insist({size, WHOLE, backend::IS_MODEL ? PROFILE_CALL : CHECK}).no_room) {
        fprintf(stderr, "usage: ./%s to be marked, or with %d size%s that the memory can hold\n",
                backend::KERNEL, wanted, plural(wanted));
        finish(2);
    }
    backend::print_profile();
    tell(NOTE, format("Right at %s. With no arguments it tries every size.", size_text(size)));
}

} // namespace

void work(int count, char **words) {
    setvbuf(stdout, nullptr, _IOLBF, 0); // so that a crash loses nothing that was printed
    tell(DEVICE, backend::device());
    atexit(fail_if_refused); // for code that checks its launches, and exits
    if (count == 0)
        check_everything();
    else if (strcmp(words[0], SANITIZED_ARGUMENT) == 0)
        check_under_sanitizer();
    else if (count == 2 && strcmp(words[0], BLINDED_ARGUMENT) == 0)
        check_blinded(words[1]);
    else if (count == 2 && strcmp(words[0], "--bench") == 0 && !backend::IS_MODEL)
        print_rows(words[1]);
    else if (count >= 2 && strcmp(words[0], "--show") == 0 && backend::IS_MODEL)
        trace_one_call(words[1], count - 2, words + 2);
    else
        check_one_size(count, words);
    finish(0);
}

} // namespace warpshop
