#include "steps.h"

#include "suspicions.h"
#include "timeline.h"
#include "watch.h"

namespace warpshop_cpu {

__thread int64_t steps_left;
int64_t steps_spent;
bool polled_since_progress;
void (*unsettled)();

static int64_t steps_put_by;

void check_soon(void (*check)()) {
    settle();
    unsettled = check;
    steps_put_by = std::exchange(steps_left, 0);
}

void run_unsettled() {
    steps_left = steps_put_by - 1;
    std::exchange(unsettled, nullptr)();
}

__attribute__((noinline)) static void out_of_steps(Place place) {
    if (!running) {
        steps_left = 64 * STEPS_BETWEEN_LOOKS;
        check_memory(0);
        return;
    }
    settle();
    if (steps_left >= 0)
        return;
    steps_left = STEPS_BETWEEN_LOOKS - 1;
    steps_spent += STEPS_BETWEEN_LOOKS;
    if (steps_spent < settings().most_steps)
        return;
    if (polled_since_progress && launched.unstarted_blocks)
        unsupported("blocks that wait for more other blocks than the CPU model runs at once");
    const Region *polled =
        polled_since_progress ? region_or_registered(running->last_polled) : nullptr;
    if (polled && (polled->host_may_use() || launched.operation->stream->kind != Stream::legacy))
        unsupported("a kernel that waits for the host, or for work that is queued after it");
    report_suspicion();
    refuse_unmarked_volatile();
    report_and_exit(
        {"endless-kernel", place,
         format(
             "%s is in a loop that does not end: the kernel took %lld steps in which no thread finished or reached new data",
             running_name().c_str(), settings().most_steps),
         polled_since_progress
             ? "it waits for a value that no thread writes; check that the writer runs, and is not itself waiting"
             : "check that the loop's variable moves towards its limit (an unsigned one is never below 0); for a loop that really is this long, raise WARPSHOP_CPU_STEPS"});
}

// GCC calls this at the start of every basic block.
extern "C" void __sanitizer_cov_trace_pc() {
    if (--steps_left < 0)
        out_of_steps(HOOK_PLACE);
}

} // namespace warpshop_cpu

long long clock64() {
    static long long readings;
    return readings += 1000;
}
