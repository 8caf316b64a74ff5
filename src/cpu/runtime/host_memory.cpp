#include "host_memory.h"

#include <algorithm>
#include <atomic>
#include <map>

extern "C" {
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *block, size_t bytes);
void __libc_free(void *block);
}

namespace warpshop_cpu {

Span unwritten_results;

namespace {

// The list of blocks cannot take its memory from the malloc that it watches.
template <class T> struct Unwatched {
    using value_type = T;
    Unwatched() = default;
    template <class Other> Unwatched(Unwatched<Other>) {} // NOLINT(*-explicit-*)
    T *allocate(size_t count) {
        return static_cast<T *>(__libc_malloc(count * sizeof(T)));
    }
    void deallocate(T *memory, size_t) {
        __libc_free(memory);
    }
};

using Blocks =
    std::map<uintptr_t, size_t, std::less<>, Unwatched<std::pair<const uintptr_t, size_t>>>;

// malloc is called before any constructor, and from any thread.
alignas(Blocks) char storage[sizeof(Blocks)];
Blocks *all_blocks;
std::atomic_flag busy = ATOMIC_FLAG_INIT;
__thread bool is_inside; // already, and has crashed there on a heap that the program overran

template <class Use> auto with_blocks(Use use) -> decltype(use(*all_blocks)) {
    if (is_inside)
        return {};
    while (busy.test_and_set(std::memory_order_acquire))
        sched_yield();
    is_inside = true;
    all_blocks = all_blocks ? all_blocks : new (storage) Blocks;
    const auto result = use(*all_blocks);
    is_inside = false;
    busy.clear(std::memory_order_release);
    return result;
}

// What the latest short copy left as it was, and the block of which that is the end.
Span left_out;
uintptr_t short_block;
Place short_copy;

void *noted(void *block, size_t bytes) {
    if (block)
        with_blocks([&](Blocks &blocks) { return blocks[uintptr_t(block)] = bytes; });
    return block;
}

void *forgotten(void *block) {
    if (uintptr_t(block) == short_block)
        left_out = {};
    with_blocks([&](Blocks &blocks) { return blocks.erase(uintptr_t(block)); });
    return block;
}

// The variables that the copy's own arguments name.
Span named_objects[2];

struct Result {
    uintptr_t end;
    Place copy;
};

constexpr size_t MOST_RESULTS = 4096;
auto &results = *new std::map<uintptr_t, Result>;

Span block_holding(uintptr_t address) {
    return with_blocks([&](Blocks &blocks) {
        auto next = blocks.upper_bound(address);
        return next == blocks.begin() ? Span{} : (--next, Span{next->first, next->second});
    });
}

void watch_too(uintptr_t start, uintptr_t end) {
    if (unwritten_results.bytes) {
        end = std::max(end, unwritten_results.start + unwritten_results.bytes);
        start = std::min(start, unwritten_results.start);
    }
    unwritten_results = {start, end - start};
}

bool is_poison(const char *at, size_t count) {
    return std::all_of(at, at + count, [](unsigned char byte) { return byte == POISON; });
}

[[noreturn]] void report_use(const Touch &touch, const Result &result) {
    fault({"unwritten-result", touch.place,
           "the host uses a value that was copied from device memory which nothing had written",
           "check that the kernel runs, and that its grid, rounded up, reaches every element",
           result.copy, "it was copied here"});
}

} // namespace

void note_object(int argument, const volatile void *address, size_t bytes) {
    named_objects[argument] = {uintptr_t(address), bytes};
}

void check_host_bounds(const char *role, const void *address, size_t bytes, Place place) {
    const uintptr_t start = uintptr_t(address);
    Span object = block_holding(start);
    const char *what = "a host allocation";
    for (Span &named : named_objects)
        if (named.start == start && named.bytes != SIZE_MAX) {
            object = std::exchange(named, {});
            what = "a host variable";
        }
    if (start - object.start < object.bytes && bytes > object.start + object.bytes - start)
        fault(
            {"host-overrun", place,
             format("the copy's %s is %s of %zu bytes, which does not hold these %zu%s", role, what,
                    size_t(object.bytes), bytes,
                    start == object.start
                        ? ""
                        : format(" from byte %zu", size_t(start - object.start)).c_str()),
             object.bytes == sizeof(void *) && bytes > 2 * sizeof(void *)
                 ? "if that variable is a pointer, pass it without the &"
                 : "give both the allocation and the copy a size in bytes, as in n * sizeof(float); give a std::vector all its elements first"});
}

void note_unwritten_result(const char *address, size_t bytes, Place copy) {
    const uintptr_t start = uintptr_t(address), end = start + bytes;
    if (results.size() >= MOST_RESULTS)
        return;
    results[start] = {end, copy};
    watch_too(start, end);
}

void note_copy_to_host(const char *to, size_t bytes, size_t whole_source, Place copy) {
    const Span block = block_holding(uintptr_t(to));
    if (block.start == short_block)
        left_out = {};
    if (block.start != uintptr_t(to) || block.bytes != whole_source || bytes <= sizeof(double) ||
        (whole_source != 4 * bytes && whole_source != 8 * bytes))
        return;
    left_out = {block.start + bytes, block.bytes - bytes};
    short_block = block.start;
    short_copy = copy;
    watch_too(left_out.start, left_out.start + left_out.bytes);
}

// Padding is shorter than this.
void check_results_saved(const Touch &touch) {
    constexpr size_t RUN = 16;
    const uintptr_t start = uintptr_t(touch.address);
    for (auto each = results.lower_bound(start);
         each != results.end() && each->first + RUN <= start + touch.bytes; ++each)
        if (each->second.end - each->first >= RUN &&
            is_poison(reinterpret_cast<char *>(each->first), RUN))
            report_use(touch, each->second);
}

// The bytes still hold their poison unless something has written them since. A whole struct may be
// copied with its padding, and one byte may be 251 by chance.
void check_result_read(const Touch &touch) {
    if (uintptr_t(touch.address) - left_out.start < left_out.bytes) {
        if (touch.kind == Kind::read && touch.bytes <= sizeof(double))
            fault({"unwritten-result", touch.place,
                   "the host reads a part of an array that the copy did not reach",
                   "give the copy a size in bytes, as in n * sizeof(float)", short_copy,
                   "it was copied here"});
        left_out = {};
    }
    if (touch.kind != Kind::read || touch.bytes > sizeof(double))
        return;
    auto result = results.upper_bound(uintptr_t(touch.address));
    if (result == results.begin() ||
        (--result)->second.end < uintptr_t(touch.address) + touch.bytes)
        return;
    const size_t length = std::min<size_t>(result->second.end - result->first, sizeof(double));
    const char *from =
        std::min(touch.address, reinterpret_cast<const char *>(result->second.end) - length);
    if (!is_poison(touch.address, touch.bytes) ||
        (touch.bytes < sizeof(float) && (length < sizeof(float) || !is_poison(from, length))))
        return;
    report_use(touch, result->second);
}

} // namespace warpshop_cpu

// In place of the C library's, for the program and its libraries alike.
extern "C" {

void *malloc(size_t bytes) noexcept {
    return warpshop_cpu::noted(__libc_malloc(bytes), bytes);
}

void *calloc(size_t count, size_t bytes) noexcept {
    return warpshop_cpu::noted(__libc_calloc(count, bytes), count * bytes);
}

void *realloc(void *block, size_t bytes) noexcept {
    return warpshop_cpu::noted(__libc_realloc(warpshop_cpu::forgotten(block), bytes), bytes);
}

void free(void *block) noexcept {
    if (block)
        __libc_free(warpshop_cpu::forgotten(block));
}
}
