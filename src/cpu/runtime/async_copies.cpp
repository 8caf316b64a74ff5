#include "async_copies.h"

#include "access.h"
#include "sync.h"

#include <algorithm>
#include <unordered_map>

namespace warpshop_cpu {
namespace {

constexpr size_t WIDEST_COPY = 16;

struct Copy {
    char *to;
    size_t bytes;
    char data[WIDEST_COPY];
    Place place;
    unsigned thread;
    size_t batch; // the commits that its thread had made before it, or its barrier's phase
};

struct Queue {
    std::vector<Copy> copies;
    size_t commits = 0;
};

struct InFlight {
    uint32_t began = 0; // of the block that these belong to, since a Block is used again
    std::vector<Queue> queues;
    std::unordered_map<const void *, std::vector<Copy>> by_barrier;
};

auto &blocks = *new std::unordered_map<const Block *, InFlight>;

InFlight &in_flight() {
    InFlight &flight = blocks[running->block];
    if (flight.began != running->block->began)
        flight = {running->block->began, std::vector<Queue>(launched.threads), {}};
    return flight;
}

Queue &own_queue(Place place) {
    const unsigned number = thread_calling("an asynchronous copy or its wait", place).number;
    return in_flight().queues[number];
}

bool is_shared(const void *address) {
    const Region *region = region_at(address);
    return region && region->space == Space::shared;
}

void mark_written(const Copy &copy, bool written) {
    const Region &region = *region_at(copy.to);
    memset(region.written + (copy.to - region.start), written, copy.bytes);
}

std::string started_by(const Copy &copy) {
    return thread_name(copy.thread, running->block->number) + " started the copy here";
}

// The data may land at any time from now on, so this counts as a write too.
void begin(char *to, const char *from, size_t bytes, size_t zeros, Place place) {
    Queue &queue = own_queue(place);
    Copy copy = {to, bytes, {}, place, running->number, queue.commits};
    check_access({from, bytes - zeros, Kind::read, place},
                 zeros ? Width::any : Width::one_instruction);
    std::copy_n(from, bytes - zeros, copy.data);
    check_access({to, bytes, Kind::write, place}, Width::one_instruction);
    memcpy(to, copy.data, bytes);
    if (!is_shared(to))
        return;
    mark_written(copy, false);
    queue.copies.push_back(copy);
}

void land(const Copy &copy) {
    Region &region = *region_at(copy.to);
    if (region.owner_began != running->block->began)
        claim_shared(region, copy.place);
    if (memcmp(copy.to, copy.data, copy.bytes) != 0)
        fault(
            {"async-copy", copy.place,
             format(
                 "%s starts an asynchronous copy to byte %td of %s, and something else writes there before the copy has been waited for",
                 thread_name(copy.thread, running->block->number).c_str(), copy.to - region.start,
                 describe(region).c_str()),
             "either may land last: wait for the copy, and call __syncthreads(), before that memory is used again"});
    mark_written(copy, true);
}

// Batches never go down along a list, so those that are over come first.
template <class Finish> void finish_before(std::vector<Copy> &copies, size_t batch, Finish finish) {
    auto copy = copies.begin();
    for (; copy != copies.end() && copy->batch < batch; ++copy)
        finish(*copy);
    copies.erase(copies.begin(), copy);
}

void check_aligned(const void *address, size_t alignment, const char *side, Place place) {
    if (uintptr_t(address) % alignment)
        fault(
            {"misaligned", place,
             format("%s starts an asynchronous copy whose %s is not aligned to %zu bytes",
                    running_name().c_str(), side, alignment),
             "both addresses must be multiples of the copy's size: pad each row to a multiple of it, or copy 4 bytes at a time"},
            cudaErrorMisalignedAddress);
}

} // namespace

void start_copy(void *shared, const void *global, size_t bytes, size_t zeros, Place place) {
    thread_calling("an asynchronous copy", place);
    if ((bytes != 4 && bytes != 8 && bytes != WIDEST_COPY) || zeros > bytes)
        fault(
            {"async-copy", place,
             format("%s starts an asynchronous copy of %zu bytes, of which it reads %td",
                    running_name().c_str(), bytes, ptrdiff_t(bytes - zeros)),
             "one copy moves 4, 8 or 16 bytes, and reads from none to all of them: for more, use a loop or cuda::memcpy_async"});
    if (!is_shared(shared) || (zeros < bytes && is_shared(global)))
        fault({"async-copy", place,
               running_name() +
                   " starts an asynchronous copy that is not from global memory to shared memory",
               "give the address in shared memory first, and check its index"});
    check_aligned(shared, bytes, "destination", place);
    if (zeros < bytes)
        check_aligned(global, bytes, "source", place);
    begin(static_cast<char *>(shared), static_cast<const char *>(global), bytes, zeros, place);
}

void copy_async(void *to, const void *from, size_t bytes, size_t alignment, size_t rank,
                size_t threads) {
    const Place place = HOOK_PLACE;
    check_aligned(to, alignment, "destination", place);
    check_aligned(from, alignment, "source", place);
    if (bytes % alignment)
        fault({"misaligned", place,
               format("%s copies %zu bytes, but has promised a multiple of %zu",
                      running_name().c_str(), bytes, alignment),
               "give a plain size in place of cuda::aligned_size_t"});
    const size_t piece = 1 << __builtin_ctzl(uintptr_t(to) | uintptr_t(from) | bytes | WIDEST_COPY);
    for (size_t at = rank * piece; at < bytes; at += threads * piece)
        begin(static_cast<char *>(to) + at, static_cast<const char *>(from) + at, piece, 0, place);
}

void tie_copies(const void *barrier, unsigned phase) {
    Queue &own = own_queue(HOOK_PLACE);
    std::vector<Copy> &tied = in_flight().by_barrier[barrier];
    for (; !own.copies.empty() && own.copies.back().batch == own.commits; own.copies.pop_back()) {
        tied.push_back(own.copies.back());
        tied.back().batch = phase;
    }
}

// The barrier itself orders the copy's first write before whatever follows the wait.
void finish_tied_copies(const void *barrier, unsigned phase) {
    if (running && !blocks.empty())
        finish_before(in_flight().by_barrier[barrier], phase + size_t(1), land);
}

void check_not_in_flight(const Touch &touch, const Region &region) {
    if (blocks.empty() || region.space != Space::shared)
        return;
    const auto check = [&](const std::vector<Copy> &copies) {
        for (const Copy &copy : copies)
            if (touch.address < copy.to + copy.bytes && copy.to < touch.address + touch.bytes)
                fault(
                    {"async-copy", touch.place,
                     format(
                         "%s reads byte %td of %s, with no wait for the asynchronous copy that fills it",
                         running_name().c_str(), touch.address - region.start,
                         describe(region).c_str()),
                     "__syncthreads() does not wait for a copy: the thread that started it must commit it and wait, as with __pipeline_commit() and __pipeline_wait_prior(0), and only then reach the barrier",
                     copy.place, started_by(copy)});
    };
    for (const Queue &queue : in_flight().queues)
        check(queue.copies);
    for (const auto &tied : in_flight().by_barrier)
        check(tied.second);
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

void __pipeline_memcpy_async(void *shared, const void *global, size_t bytes, size_t zeros) {
    start_copy(shared, global, bytes, zeros, HOOK_PLACE);
}

void __pipeline_commit() {
    own_queue(HOOK_PLACE).commits++;
}

void __pipeline_wait_prior(size_t groups) {
    Queue &queue = own_queue(HOOK_PLACE);
    // The profile has counted each copy's store already.
    const bool was_profiling = std::exchange(profiling, false);
    finish_before(queue.copies, queue.commits - std::min(groups, queue.commits),
                  [](const Copy &copy) {
                      land(copy);
                      check_access({copy.to, copy.bytes, Kind::write, copy.place}, Width::any);
                  });
    profiling = was_profiling;
}
