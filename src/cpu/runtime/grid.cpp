#include "grid.h"

#include "faults.h"
#include "order.h"
#include "profile.h"
#include "steps.h"
#include "suspicions.h"
#include "sync.h"
#include "timeline.h"
#include "trace.h"
#include "twins.h"
#include "watch.h"

#include <deque>

extern "C" {
uint3 warpshop_cpu_thread_index, warpshop_cpu_block_index;
uint3 warpshop_cpu_block_size, warpshop_cpu_grid_size;
}

namespace warpshop_cpu {

Launch launched;
__thread Thread *running;

namespace {

// A thread that polls one address lets the others run after 16 looks; any addresses, after 256.
constexpr unsigned POLLS_IN_A_TURN = 256, REPEATED_POLL = 16;

Fiber host;
cudaError_t outcome;
uint3 thread_indices[MOST_BLOCK_THREADS];
std::vector<std::unique_ptr<Block>> spare_blocks;

uint3 coordinates(uint64_t number, dim3 size) {
    return {unsigned(number % size.x), unsigned(number / size.x % size.y),
            unsigned(number / size.x / size.y)};
}

std::string coordinates_text(uint64_t number, dim3 size) {
    const uint3 at = coordinates(number, size);
    return size.z > 1   ? format("(%u, %u, %u)", at.x, at.y, at.z)
           : size.y > 1 ? format("(%u, %u)", at.x, at.y)
                        : format("%u", at.x);
}

// Null when the block has ended, or when all its threads that could run are polling.
Thread *next_thread(Block &block) {
    for (unsigned tried = 0; tried < launched.warps; tried++) {
        Warp &warp = block.warps[block.warp_now];
        if (!warp.ready && warp.in_warp_call)
            finish_active_masks(block, block.warp_now);
        if (warp.ready) {
            const unsigned lane = __builtin_ctz(warp.ready);
            warp.ready &= warp.ready - 1;
            return &block.threads[block.warp_now * WARP + lane];
        }
        block.warp_now = block.warp_now + 1 < launched.warps ? block.warp_now + 1 : 0;
    }
    return nullptr;
}

void make_running(Thread *thread) {
    running = thread;
    if (thread)
        warpshop_cpu_thread_index = thread_indices[thread->number];
}

void run_threads();

void switch_to(Fiber &from, Thread *next) {
    make_running(next);
    if (next && !next->fiber)
        next->fiber = take_fiber(run_threads);
    if (next && next->number + 2 < launched.threads && next[2].fiber)
        fetch_stack(*next[2].fiber);
    Fiber &to = next ? *next->fiber : host;
    if (&to != &from)
        switch_fiber(from, to);
}

// Gives the thread to run next.
Thread *retire(Thread &thread) {
    settle();
    thread.fiber = nullptr;
    Block &block = *thread.block;
    Warp &warp = block.warps[thread.number / WARP];
    warp.live &= ~(1U << thread.number % WARP);
    block.live--;
    if (warp.in_warp_call || block.at_barrier)
        stop_waiting_for(thread);
    note_progress();
    return next_thread(block);
}

// A fiber runs one thread after another for as long as none of them has to wait.
void run_threads() {
    for (;;) {
        const size_t bytes = launched.kernel.argument_bytes;
        // NOLINTNEXTLINE(*NullDereference): whoever resumes a fiber has set it
        Thread &thread = *running;
        Fiber *fiber = thread.fiber;
        [bytes]() __attribute__((noinline)) {
            void *arguments = __builtin_alloca_with_align(bytes, 512);
            launched.kernel.body(memcpy(arguments, launched.kernel.arguments, bytes));
        }
        ();
        Thread *next = retire(thread);
        if (next && !next->fiber) {
            next->fiber = fiber;
            make_running(next);
        } else {
            give_back(fiber);
            switch_to(*fiber, next);
        }
    }
}

std::unique_ptr<Block> start_block(uint64_t number) {
    if (spare_blocks.empty())
        spare_blocks.push_back(std::make_unique<Block>());
    std::unique_ptr<Block> block = std::move(spare_blocks.back());
    spare_blocks.pop_back();
    block->index = coordinates(number, launched.grid);
    block->number = number;
    block->began = block->synced = tick();
    block->glimpsed = block->barriers = 0;
    block->acquired = block->at_barrier = block->votes = block->warp_now = block->first_at_end = 0;
    block->live = launched.threads;
    block->signals = block->waits_for_grid = block->wrote_volatile = block->is_last = false;
    block->fenced.clear();
    block->stashes.clear();
    for (unsigned i = 0; i < launched.warps; i++) {
        Warp &warp = block->warps[i];
        warp.live = warp.ready = ~0U >> (WARP - std::min(WARP, launched.threads - i * WARP));
        warp.polling = warp.in_warp_call = warp.synced = 0;
        warp.lanes_met.clear();
    }
    for (unsigned i = 0; i < launched.threads; i++) {
        Thread &thread = block->threads[i];
        thread.block = block.get();
        thread.number = i;
        thread.acquired = thread.polls = 0;
        thread.read_beside_swap = nullptr;
    }
    return block;
}

void run_block(Block &block) {
    warpshop_cpu_block_index = block.index;
    note_resumed(block);
    for (unsigned i = 0; i < launched.warps; i++)
        block.warps[i].ready |= std::exchange(block.warps[i].polling, 0);
    switch_to(host, next_thread(block));
    forget_repeats();
    if (outcome != cudaSuccess)
        return;
    bool polling = false;
    for (unsigned i = 0; i < launched.warps; i++)
        polling |= block.warps[i].polling != 0;
    if (block.live && !polling)
        report_deadlock(block);
}

void end_block(std::unique_ptr<Block> block) {
    for (unsigned i = 0; block->live && i < launched.threads; i++)
        if (Fiber *fiber = std::exchange(block->threads[i].fiber, nullptr))
            destroy(fiber);
    block->live = 0;
    launched.ended_blocks++;
    profile_flush(*block);
    if (tracing)
        trace_block_end(*block);
    judge_block();
    spare_blocks.push_back(std::move(block));
}

[[noreturn]] void report_too_long() {
    unsupported(format(
        "a launch of %.0f threads, which would take the CPU model too long. The first blocks of kernel %s and its last had no fault",
        1.0 * launched.grid.x * launched.grid.y * launched.grid.z * launched.threads,
        launched.kernel.name));
}

uint64_t block_to_start(uint64_t started, uint64_t blocks) {
    const uint64_t sampled[SAMPLED_BLOCKS] = {blocks - 1, 0, 1};
    if (launch_was_cut)
        return sampled[started];
    return steering.last_block_first ? blocks - 1 - started : started;
}

} // namespace

cudaError_t run_grid() {
    warpshop_cpu_block_size = launched.block;
    warpshop_cpu_grid_size = launched.grid;
    const uint64_t all_blocks = uint64_t(launched.grid.x) * launched.grid.y * launched.grid.z;
    launch_was_cut = is_sampling() && double(all_blocks) * launched.threads > LARGEST_UNCUT_LAUNCH;
    const uint64_t blocks = launch_was_cut ? SAMPLED_BLOCKS : all_blocks;
    const size_t room = launched.cooperative
                            ? blocks
                            : MULTIPROCESSORS * std::min(MULTIPROCESSOR_BLOCKS,
                                                         MULTIPROCESSOR_THREADS / launched.threads);
    for (unsigned i = 0; i < launched.threads; i++)
        thread_indices[i] = coordinates(i, launched.block);
    outcome = cudaSuccess;
    launched.synced = launched.began = start_ordering();
    launched.settled = std::min(launched.began, settled_time(launched.operation->after));
    launched.unstarted_blocks = blocks;
    note_progress();
    std::deque<std::unique_ptr<Block>> resident;
    while (!resident.empty() || (launched.unstarted_blocks && outcome == cudaSuccess)) {
        if (launched.unstarted_blocks && resident.size() < room && outcome == cudaSuccess) {
            if (!launched.is_cut_short && !can_go_on(blocks - launched.unstarted_blocks, blocks)) {
                launched.unstarted_blocks = 1; // the last, which is the likeliest to go wrong
                launched.is_cut_short = true;
                stop_twins();
            }
            const uint64_t started = blocks - launched.unstarted_blocks--;
            resident.push_front(start_block(block_to_start(started, all_blocks)));
        }
        std::unique_ptr<Block> block = std::move(resident.front());
        resident.pop_front();
        if (outcome == cudaSuccess)
            run_block(*block);
        if (block->live && outcome == cudaSuccess)
            resident.push_back(std::move(block));
        else
            end_block(std::move(block));
    }
    judge_launch();
    clear_progress();
    if (launched.is_cut_short && outcome == cudaSuccess)
        report_too_long();
    timeline_version++;
    return outcome;
}

void wait_a_turn() {
    Thread &thread = *running;
    end_sample_if(launch_was_cut); // it may be waiting for a block that will not run
    if (launched.is_cut_short)
        report_too_long();
    thread.block->warps[thread.number / WARP].polling |= 1U << thread.number % WARP;
    note_polling();
    suspend();
}

void suspend() {
    charge_steps(16);
    settle();
    switch_to(*running->fiber, next_thread(*running->block));
}

void poll(const void *address) {
    Thread &thread = *running;
    thread.polls += std::exchange(thread.last_polled, address) == address ? REPEATED_POLL : 1;
    if (thread.polls < POLLS_IN_A_TURN)
        return;
    thread.polls = 0;
    thread.block->signals = true;
    wait_a_turn();
}

void abandon_thread() {
    Fiber &fiber = *running->fiber; // never reused: only a faulty program comes here
    switch_to(fiber, retire(*running));
    __builtin_unreachable();
}

void abandon_launch(cudaError_t error) {
    outcome = error;
    switch_to(*running->fiber, nullptr);
    __builtin_unreachable();
}

bool is_coordinate(const void *address) {
    for (const uint3 *one : {&warpshop_cpu_thread_index, &warpshop_cpu_block_index,
                             &warpshop_cpu_block_size, &warpshop_cpu_grid_size})
        if (address >= one && address < one + 1)
            return true;
    return false;
}

std::string thread_name(unsigned thread, uint64_t block) {
    return "thread " + coordinates_text(thread, launched.block) + " of block " +
           coordinates_text(block, launched.grid);
}

std::string running_name() {
    if (!running)
        return "the host";
    return thread_name(running->number, running->block->number) + " in kernel " +
           launched.kernel.name;
}

} // namespace warpshop_cpu
