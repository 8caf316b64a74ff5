#include "sync.h"

#include "order.h"
#include "profile.h"
#include "steps.h"
#include "suspicions.h"

namespace warpshop_cpu {

[[noreturn]] static __attribute__((cold, noinline)) void report_host_call(const char *function,
                                                                          Place place) {
    report_and_exit({"device-call-on-host", place,
                     format("the host calls %s, which only a kernel can", function),
                     "move the call into a kernel"});
}

Thread &thread_calling(const char *function, Place place) {
    if (!running)
        report_host_call(function, place);
    return *running;
}

namespace {

// The lanes of one warp.
struct Lanes {
    Block &block;
    unsigned number;

    Warp &warp() const {
        return block.warps[number];
    }
    Thread &operator[](unsigned lane) const {
        return block.threads[number * WARP + lane];
    }
};

// Threads that return early are not waited for. One that merely skips the barrier looks the same to
// a GPU only for as long as nothing follows.
void warn_if_passed_by(const Block &block) {
    const Thread &waiter = block.threads[block.first_at_barrier];
    Site &site = site_at(waiter.waiting_at);
    if (!std::exchange(site.passed_by, true))
        warn(
            {"barrier-in-branch", waiter.waiting_at,
             format("%s waits at this barrier, which %s passes by",
                    thread_name(waiter.number, block.number).c_str(),
                    thread_name(block.first_at_end - 1, block.number).c_str()),
             "CUDA does not promise what then happens: move __syncthreads() out of the if, or give the loop the same length for every thread"});
}

__attribute__((noinline)) void release_barrier(Block &block) {
    if (block.first_at_end)
        warn_if_passed_by(block);
    launched.has_barrier = true;
    block.at_barrier = 0;
    block.barrier_votes = std::exchange(block.votes, 0);
    block.warp_now = 0;
    for (unsigned i = 0; i < launched.warps; i++)
        block.warps[i].ready = block.warps[i].live;
    note_barrier(block);
    profile_flush(block);
    block.barriers++;
}

[[noreturn]] __attribute__((cold, noinline)) void report_two_barriers(const Thread &first,
                                                                      Place place) {
    // If the barrier is in a function, what differs may be the calls of that function.
    const bool same_statement = first.waiting_at.call == place.call;
    const auto shown = [=](Place at) { return same_statement ? Place{at.caller, nullptr} : at; };
    fault(
        {"barrier-divergence", shown(place),
         running_name() + " waits at this barrier while others of its block wait at another",
         "every thread of a block must reach the same __syncthreads(): move it out of the if or else, or give the loop round it the same length for all",
         shown(first.waiting_at), thread_name(first.number, first.block->number) + " waits here"});
}

// Its frame is kept small, since every waiting thread's stack must come back into the cache.
WARPSHOP_INLINE const Block &barrier(Place place, bool vote) {
    Thread &thread = thread_calling("__syncthreads()", place);
    Block &block = *thread.block;
    thread.waiting_at = place;
    if (block.at_barrier++ == 0)
        block.first_at_barrier = thread.number;
    const Thread &first = block.threads[block.first_at_barrier];
    if (first.waiting_at.call != place.call || first.waiting_at.caller != place.caller)
        report_two_barriers(first, place);
    block.votes += vote;
    if (block.at_barrier == block.live)
        release_barrier(block);
    suspend();
    return block;
}

// A lane beyond the edge of its group of `width` lanes reads its own value.
unsigned source_lane(const WarpRequest &request, unsigned lane) {
    const unsigned width = request.width, first = lane & ~(width - 1), step = request.lane % WARP;
    switch (request.call) {
    case WarpCall::shuffle:
        return first + (step & (width - 1));
    case WarpCall::up:
        return lane >= first + step ? lane - step : lane;
    case WarpCall::down:
        return lane + step < first + width ? lane + step : lane;
    default:
        return (lane ^ step) < first + width ? lane ^ step : lane;
    }
}

long long shuffled(Lanes lanes, unsigned group, unsigned lane) {
    const unsigned source = source_lane(lanes[lane].request, lane);
    if (group >> source & 1)
        return lanes[source].request.value;
    // Harmless unless the value is used, which shows only in a wrong result.
    static bool noted;
    if (!std::exchange(noted, true))
        warn_at_exit(
            {"absent-lane", lanes[lane].waiting_at,
             format(
                 "%s takes a value from lane %u, which has returned or is not in the mask, so the value is undefined",
                 thread_name(lanes[lane].number, lanes.block.number).c_str(), source),
             "keep all 32 lanes running and let those with no data give 0, or ignore the value"},
            When::on_failure);
    return POISON * 0x0101010101010101ULL;
}

long long combine(WarpCall call, long long so_far, long long value) {
    switch (call) {
    case WarpCall::add:
        return so_far + value;
    case WarpCall::min:
        return std::min(so_far, value);
    case WarpCall::max:
        return std::max(so_far, value);
    case WarpCall::bit_and:
        return so_far & value;
    case WarpCall::bit_or:
        return so_far | value;
    default:
        return so_far ^ value;
    }
}

long long result_for(Lanes lanes, unsigned group, unsigned lane) {
    const WarpRequest &request = lanes[lane].request;
    long long result = 0;
    if (request.call <= WarpCall::active)
        return group;
    if (request.call <= WarpCall::butterfly)
        return shuffled(lanes, group, lane);
    if (request.call <= WarpCall::match) {
        EACH_LANE (other, group) {
            const long long value = lanes[other].request.value;
            result |=
                (long long)(request.call == WarpCall::ballot ? value != 0 : value == request.value)
                << other;
        }
        return result;
    }
    result = request.value;
    EACH_LANE (other, group & ~(1U << lane)) {
        result = combine(request.call, result, lanes[other].request.value);
    }
    return result;
}

void release_lanes(Lanes lanes, unsigned group) {
    EACH_LANE (lane, group) {
        lanes[lane].request.result = result_for(lanes, group, lane);
    }
    lanes.warp().in_warp_call &= ~group;
    lanes.warp().ready |= group;
}

// Lanes that have returned are not waited for, even if the mask names them.
void try_to_finish(Lanes lanes, const WarpRequest &request) {
    const unsigned group = request.mask & lanes.warp().live;
    if (request.call == WarpCall::active || (group & ~lanes.warp().in_warp_call))
        return;
    EACH_LANE (lane, group) {
        const WarpRequest &other = lanes[lane].request;
        if (other.call != request.call || (other.mask & lanes.warp().live) != group)
            return;
    }
    note_warp_meeting(lanes.block, lanes.number, group);
    release_lanes(lanes, group);
}

void fence(bool beyond_block) {
    if (!running)
        return;
    running->read_beside_swap = nullptr; // as in a ticket lock
    note_fence(*running, beyond_block);
    poll(nullptr);
}

} // namespace

void reach_end() {
    running->block->first_at_end = running->number + 1;
}

// One thread of each block waits for the other blocks, between two barriers.
void grid_sync() {
    const Place place = HOOK_PLACE;
    Block &block = *thread_calling("grid.sync()", place).block;
    if (!launched.cooperative)
        fault(
            {"not-cooperative", place,
             running_name() + " waits for the whole grid, in an ordinary launch",
             "launch it with cudaLaunchCooperativeKernel, or split the kernel in two at this point"},
            cudaErrorLaunchFailure);
    barrier(place, false);
    const bool leads = !std::exchange(block.waits_for_grid, true);
    const uint32_t round = launched.synced;
    if (leads &&
        ++launched.at_grid_sync == uint64_t(launched.grid.x) * launched.grid.y * launched.grid.z) {
        launched.at_grid_sync = 0;
        const bool alone = launched.settled == launched.synced;
        launched.synced = tick();
        launched.settled = alone ? launched.synced : launched.settled;
        note_progress();
    }
    while (leads && launched.synced == round) {
        if (launched.ended_blocks)
            fault(
                {"barrier-divergence", place,
                 running_name() + " waits for the whole grid, but another block has ended",
                 "every block must reach the same grid.sync(): guard the work, and do not return before it"});
        wait_a_turn();
    }
    if (block.at_barrier + 1 == block.live)
        block.waits_for_grid = false;
    barrier(place, false);
}

long long warp_call_at(Place place, WarpCall call, unsigned mask, long long value, int lane,
                       int width) {
    Thread &thread = thread_calling("a warp function", place);
    const unsigned bit = 1U << thread.number % WARP;
    if (!(mask & bit))
        fault(
            {"warp-mask", place,
             format(
                 "%s calls a warp function with the mask 0x%08x, which leaves out its own lane, %u",
                 running_name().c_str(), mask, thread.number % WARP),
             "name every calling lane in the mask: 0xffffffff for a whole warp, or the result of __ballot_sync()"});
    thread.waiting_at = place;
    thread.request = {call, mask, value, lane, width, 0};
    const Lanes lanes{*thread.block, thread.number / WARP};
    lanes.warp().in_warp_call |= bit;
    try_to_finish(lanes, thread.request);
    suspend();
    return thread.request.result;
}

long long warp_call(WarpCall call, unsigned mask, long long value, int lane, int width) {
    return warp_call_at(HOOK_PLACE, call, mask, value, lane, width);
}

void barrier_at(Place place) {
    barrier(place, false);
}

void stop_waiting_for(const Thread &thread) {
    Block &block = *thread.block;
    const Lanes lanes{block, thread.number / WARP};
    EACH_LANE (lane, lanes.warp().in_warp_call) {
        if (lanes.warp().in_warp_call >> lane & 1)
            try_to_finish(lanes, lanes[lane].request);
    }
    if (block.at_barrier && block.at_barrier == block.live)
        release_barrier(block);
}

// Only the earliest call in the code goes on, since its lanes may yet join those at a later one.
void finish_active_masks(Block &block, unsigned warp) {
    const Lanes lanes{block, warp};
    const void *earliest = nullptr;
    unsigned group = 0;
    EACH_LANE (lane, lanes.warp().in_warp_call) {
        const void *call = lanes[lane].waiting_at.call;
        if (lanes[lane].request.call != WarpCall::active || (earliest && call > earliest))
            continue;
        group = (call == earliest ? group : 0) | 1U << lane;
        earliest = call;
    }
    release_lanes(lanes, group);
}

void report_deadlock(const Block &block) {
    report_suspicion();
    unsigned number = 0;
    while (!block.warps[number].in_warp_call)
        number++;
    const Warp &warp = block.warps[number];
    const Thread *lanes = &block.threads[number * WARP];
    const Thread &waiter = lanes[__builtin_ctz(warp.in_warp_call)];
    const Thread *absent = &waiter;
    EACH_LANE (lane, waiter.request.mask & warp.live) {
        const WarpRequest &request = lanes[lane].request;
        if (absent == &waiter &&
            (!(warp.in_warp_call >> lane & 1) || request.call != waiter.request.call ||
             request.mask != waiter.request.mask))
            absent = &lanes[lane];
    }
    report_and_exit(
        {"warp-divergence", waiter.waiting_at,
         format(
             "%s in kernel %s waits for the lanes in the mask 0x%08x, but not all of them make this call",
             thread_name(waiter.number, block.number).c_str(), launched.kernel.name,
             waiter.request.mask),
         "move the call out of the branch, or name in the mask only the lanes that take it",
         absent->waiting_at, thread_name(absent->number, block.number) + " waits here instead"});
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

void __syncthreads() {
    barrier(HOOK_PLACE, false);
}

int __syncthreads_count(int predicate) {
    return int(barrier(HOOK_PLACE, predicate).barrier_votes);
}

int __syncthreads_and(int predicate) {
    return barrier(HOOK_PLACE, !predicate).barrier_votes == 0;
}

int __syncthreads_or(int predicate) {
    return barrier(HOOK_PLACE, predicate).barrier_votes != 0;
}

void __threadfence_block() {
    fence(false);
}

void __threadfence() {
    fence(true);
}

void __threadfence_system() {
    fence(true);
}

void __nanosleep(unsigned) {
    if (running)
        poll(nullptr);
}
