// Signals that the hooks could not prevent, turned into reports.
#include "suspicions.h"

#include <csignal>
#include <ucontext.h>

namespace warpshop_cpu {
namespace {

Place crash_place(const void *context) {
    const mcontext_t &machine = static_cast<const ucontext_t *>(context)->uc_mcontext;
    // One past the instruction's start, as a return address is.
#if defined(__x86_64__)
    return {reinterpret_cast<char *>(machine.gregs[REG_RIP]) + 1, nullptr};
#elif defined(__aarch64__)
    return {reinterpret_cast<char *>(machine.pc) + 1, nullptr};
#else
    return {};
#endif
}

void on_crash(int number, siginfo_t *details, void *context) {
    const char *address = static_cast<char *>(details->si_addr);
    if (running)
        report_suspicion();
    if (running && number == SIGFPE)
        report_and_exit({"divide-by-zero", crash_place(context),
                         running_name() + " divides an integer by zero",
                         "test the divisor first: a GPU goes on, with an undefined result"});
    if (running && uintptr_t(running->fiber->stack - address) <= STACK_GUARD)
        unsupported(format(
            "deep recursion or large local arrays in kernel %s: the CPU model gives a thread %zu KB",
            launched.kernel.name, STACK_BYTES / 1024));
    if (running)
        report_and_exit({"crash", crash_place(context), running_name() + " crashes",
                         "look for a pointer that was never set, or a write beyond a local array"});
    report_and_exit(
        {"crash", crash_place(context), format("the host code crashes (%s)", strsignal(number)),
         "look for a null or device pointer, an index or a copy beyond a host array, or an array too large for the stack"});
}

__attribute__((constructor)) void catch_crashes() {
    static char stack[256 * 1024];
    const stack_t spare = {stack, 0, sizeof stack};
    sigaltstack(&spare, nullptr);
    struct sigaction action = {};
    action.sa_sigaction = on_crash;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL})
        sigaction(number, &action, nullptr);
}

} // namespace
} // namespace warpshop_cpu
