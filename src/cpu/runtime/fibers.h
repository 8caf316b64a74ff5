// A stack for each CUDA thread that is waiting, and a switch between them with no system call.
#pragma once
#include <cstddef>

namespace warpshop_cpu {

constexpr size_t STACK_BYTES = 192 * 1024;
constexpr size_t STACK_GUARD = 64 * 1024;

struct Fiber {
    void *context[5]; // what __builtin_setjmp saves
    char *stack;
    void (*entry)();             // null once it has started
    const char *frame = nullptr; // in which it last switched away
};

// A fiber that was given back goes on from where it switched away; a new one starts at `entry`.
Fiber *take_fiber(void (*entry)());
void give_back(Fiber *fiber);
// For a fiber that was abandoned in the middle of a kernel.
void destroy(Fiber *fiber);

void switch_fiber(Fiber &from, Fiber &to);

// A block's stacks do not fit in the cache, so each is fetched a little before its turn.
inline void fetch_stack(const Fiber &fiber) {
    for (int line = -1; line < 3; line++)
        __builtin_prefetch(fiber.frame + 64 * line, 1);
}

} // namespace warpshop_cpu
