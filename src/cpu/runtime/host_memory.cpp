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

void *noted(void *block, size_t bytes) {
    if (block)
        with_blocks([&](Blocks &blocks) { return blocks[uintptr_t(block)] = bytes; });
    return block;
}

void *forgotten(void *block) {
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

} // namespace

void note_object(int argument, const volatile void *address, size_t bytes) {
    named_objects[argument] = {uintptr_t(address), bytes};
}

void check_host_bounds(const char *role, const void *address, size_t bytes, Place place) {
    const uintptr_t start = uintptr_t(address);
    Span object = with_blocks([&](Blocks &blocks) {
        auto next = blocks.upper_bound(start);
        return next == blocks.begin() ? Span{} : (--next, Span{next->first, next->second});
    });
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
                 : "give both the allocation and the copy a size in bytes, as in n * sizeof(float)"});
}

void note_unwritten_result(const char *address, size_t bytes, Place copy) {
    const uintptr_t start = uintptr_t(address), end = start + bytes;
    if (results.size() >= MOST_RESULTS)
        return;
    results[start] = {end, copy};
    const uintptr_t last = std::max(end, unwritten_results.start + unwritten_results.bytes);
    unwritten_results.start = results.begin()->first;
    unwritten_results.bytes = last - unwritten_results.start;
}

// The bytes still hold their poison unless something has written them since. A whole struct may be
// copied with its padding, and one byte may be 251 by chance.
void check_result_read(const Touch &touch) {
    if (touch.kind != Kind::read || touch.bytes > sizeof(double))
        return;
    auto result = results.upper_bound(uintptr_t(touch.address));
    if (result == results.begin() ||
        (--result)->second.end < uintptr_t(touch.address) + touch.bytes)
        return;
    const size_t length = std::min<size_t>(result->second.end - result->first, sizeof(double));
    const char *from =
        std::min(touch.address, reinterpret_cast<const char *>(result->second.end) - length);
    const auto is_poison = [](const char *at, size_t count) {
        return std::all_of(at, at + count, [](unsigned char byte) { return byte == POISON; });
    };
    if (!is_poison(touch.address, touch.bytes) ||
        (touch.bytes < sizeof(float) && (length < sizeof(float) || !is_poison(from, length))))
        return;
    fault({"unwritten-result", touch.place,
           "the host uses a value that was copied from device memory which nothing had written",
           "check that the kernel runs, and that its grid, rounded up, reaches every element",
           result->second.copy, "it was copied here"});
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
