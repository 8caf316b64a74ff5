#include "order.h"

#include "timeline.h"

#include <algorithm>
#include <unordered_map>

namespace warpshop_cpu {

uint32_t now;

namespace {

struct Turn {
    uint32_t from;
    uint64_t block;
};

struct Publication {
    uint32_t before; // covers accesses earlier than this
    uint32_t at;
};

std::vector<Turn> turns;
std::unordered_map<uint64_t, std::vector<Publication>> publications;

// A fence covers its own thread, and what it had synchronised with: its warp and its block.
constexpr unsigned FIRST_WARP = MOST_BLOCK_THREADS, WHOLE_BLOCK = FIRST_WARP + WARP;

uint64_t whose(uint64_t block, unsigned part, bool beyond_block) {
    return (block * (WHOLE_BLOCK + 1) + part) * 2 + beyond_block;
}

bool published(uint64_t key, uint32_t time, uint32_t acquired) {
    const auto found = publications.find(key);
    if (found == publications.end())
        return false;
    const auto first =
        std::partition_point(found->second.begin(), found->second.end(),
                             [time](Publication made) { return made.before <= time; });
    return first != found->second.end() && first->at <= acquired;
}

} // namespace

uint32_t start_ordering() {
    turns.clear();
    if (!publications.empty())
        publications = decltype(publications)();
    return tick();
}

void note_resumed(Block &block) {
    if (!turns.empty() && turns.back().block == block.number)
        return;
    block.resumed = tick();
    turns.push_back({block.resumed, block.number});
}

uint64_t block_at(uint32_t time) {
    return std::partition_point(turns.begin(), turns.end(),
                                [time](Turn turn) { return turn.from <= time; })[-1]
        .block;
}

void note_barrier(Block &block) {
    block.synced = tick();
    for (unsigned i = 0; i < launched.warps; i++)
        block.warps[i].lanes_met.clear();
    for (unsigned i = 0; !publications.empty() && i < launched.threads; i++)
        block.acquired = std::max(block.acquired, block.threads[i].acquired);
}

void note_warp_meeting(Block &block, unsigned warp_number, unsigned lanes) {
    Warp &warp = block.warps[warp_number];
    Thread *threads = &block.threads[warp_number * WARP];
    uint32_t acquired = 0, known[WARP] = {};
    if (!publications.empty()) {
        EACH_LANE (lane, lanes) {
            acquired = std::max(acquired, threads[lane].acquired);
        }
        EACH_LANE (lane, lanes) {
            threads[lane].acquired = acquired;
        }
    }
    tick();
    if (lanes == warp.live) {
        warp.synced = now;
        warp.lanes_met.clear();
        return;
    }
    warp.lanes_met.resize(WARP * WARP);
    EACH_LANE (lane, lanes) {
        for (unsigned other = 0; other < WARP; other++)
            known[other] = lanes >> other & 1
                               ? now
                               : std::max(known[other], warp.lanes_met[lane * WARP + other]);
    }
    EACH_LANE (lane, lanes) {
        std::copy_n(known, WARP, &warp.lanes_met[lane * WARP]);
    }
}

void note_fence(Thread &thread, bool beyond_block) {
    Block &block = *thread.block;
    const Warp &warp = block.warps[thread.number / WARP];
    block.signals = true;
    thread.acquired = std::max(thread.acquired, block.glimpsed);
    tick();
    const std::pair<unsigned, uint32_t> parts[] = {
        {thread.number, now},
        {FIRST_WARP + thread.number / WARP, warp.lanes_met.empty() ? warp.synced : now},
        {WHOLE_BLOCK, block.synced}};
    // A thread that waits in a loop with a fence in it would otherwise fill memory.
    const uint64_t own = whose(block.number, thread.number, beyond_block);
    if (block.fenced.size() >= 3 && block.fenced.end()[-3].whose == own)
        block.fenced.resize(block.fenced.size() - 3);
    for (const auto &part : parts)
        block.fenced.push_back({whose(block.number, part.first, beyond_block), part.second});
}

unsigned acquired_so_far() {
    return running ? running->acquired : 0;
}

void acquire_at_next_fence(unsigned known) {
    if (running)
        running->block->glimpsed =
            std::max(running->block->glimpsed, std::exchange(running->acquired, known));
}

void publish(Block &block) {
    if (block.fenced.empty())
        return;
    tick();
    for (const Fenced &fenced : block.fenced) {
        std::vector<Publication> &made = publications[fenced.whose];
        if (made.empty() || made.back().before < fenced.before)
            made.push_back({fenced.before, now});
    }
    block.fenced.clear();
}

bool ordered_indirectly(Access earlier, const Thread &thread) {
    if (earlier.time < launched.synced)
        return earlier.time >= launched.began ||
               operation_at(earlier.time)->is_before(launched.operation->after);
    const Block &block = *thread.block;
    const uint64_t other_block =
        earlier.time >= block.resumed ? block.number : block_at(earlier.time);
    const bool same_block = other_block == block.number;
    if (same_block && (earlier.thread() == thread.number || earlier.time < block.synced))
        return true;
    if (same_block && earlier.thread() / WARP == thread.number / WARP) {
        const Warp &warp = block.warps[thread.number / WARP];
        const size_t pair = thread.number % WARP * WARP + earlier.thread() % WARP;
        if (earlier.time <
            (warp.lanes_met.empty() ? warp.synced : std::max(warp.synced, warp.lanes_met[pair])))
            return true;
    }
    const uint32_t acquired = std::max(thread.acquired, block.acquired);
    if (acquired <= earlier.time || publications.empty())
        return false;
    for (const unsigned part :
         {earlier.thread(), FIRST_WARP + earlier.thread() / WARP, WHOLE_BLOCK})
        if (published(whose(other_block, part, true), earlier.time, acquired) ||
            (same_block && published(whose(other_block, part, false), earlier.time, acquired)))
            return true;
    return false;
}

} // namespace warpshop_cpu
