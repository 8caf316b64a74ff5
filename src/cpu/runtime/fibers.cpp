#include "fibers.h"

#include "report.h"

#include <sys/mman.h>
#include <ucontext.h>

namespace warpshop_cpu {
namespace {

// An odd number of pages, or all the stacks would compete for a few places in the TLB.
constexpr size_t MAPPED_BYTES = STACK_GUARD + STACK_BYTES + 4096;

std::vector<Fiber *> idle;

// The compiler's own setjmp and longjmp move three registers, on every processor, but may not
// share a function. ucontext, which is slow, only gets a fiber on to its stack the first time.
__attribute__((noinline)) void jump(Fiber &to) {
    if (!to.entry)
        __builtin_longjmp(to.context, 1);
    static ucontext_t first;
    static size_t started;
    getcontext(&first);
    // Staggered, or the tops of all the stacks would compete for the same cache lines.
    first.uc_stack = {to.stack, 0, STACK_BYTES - started++ % 128 * 320};
    makecontext(&first, to.entry, 0);
    to.entry = nullptr;
    setcontext(&first);
}

} // namespace

Fiber *take_fiber(void (*entry)()) {
    if (!idle.empty()) {
        Fiber *fiber = idle.back();
        idle.pop_back();
        return fiber;
    }
    void *mapping = mmap(nullptr, MAPPED_BYTES, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED || mprotect(mapping, STACK_GUARD, PROT_NONE) != 0)
        unsupported("more waiting threads than this machine has memory for");
    return new Fiber{{}, static_cast<char *>(mapping) + STACK_GUARD, entry};
}

void give_back(Fiber *fiber) {
    idle.push_back(fiber);
}

void destroy(Fiber *fiber) {
    munmap(fiber->stack - STACK_GUARD, MAPPED_BYTES);
    delete fiber;
}

__attribute__((noinline)) void switch_fiber(Fiber &from, Fiber &to) {
    from.frame = static_cast<char *>(__builtin_frame_address(0));
    if (__builtin_setjmp(from.context) == 0)
        jump(to);
}

} // namespace warpshop_cpu
