// printf, assert and __trap in kernels.
#include "api.h"
#include "steps.h"
#include "twins.h"
#include "watch.h"

#include <cassert>
#include <cstdarg>

using namespace warpshop_cpu;

static std::string unprinted;

void warpshop_cpu::flush_kernel_output() {
    if (unprinted.empty())
        return;
    clear_progress();
    fwrite(unprinted.data(), 1, unprinted.size(), stdout);
    unprinted.clear();
    withdraw_warning("output-lost");
}

extern "C" int warpshop_cpu_printf(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    char *text = nullptr;
    const int length = running ? vasprintf(&text, pattern, values) : vprintf(pattern, values);
    va_end(values);
    if (!running || length < 0)
        return length;
    charge_steps(100);
    compare_text(text, length);
    if (unprinted.empty())
        warn_at_exit({"output-lost", HOOK_PLACE,
                      "the program ended before what this kernel printed had reached the host",
                      "call cudaDeviceSynchronize() after the launch"},
                     When::always);
    // A GPU's buffer is bounded too, so a kernel that prints for ever does not fill memory.
    if (unprinted.size() < size_t(64) << 20)
        unprinted.append(text, length);
    free(text);
    return length;
}

extern "C" void warpshop_cpu_assert_fail(const char *condition, const char *file, unsigned line,
                                         const char *function) {
    if (!running)
        __assert_fail(condition, file, line, function);
    fault({"assert", HOOK_PLACE,
           format("%s fails the assertion %s", running_name().c_str(), condition),
           "find out why that thread's values break it"},
          cudaErrorAssert);
}

void __trap() {
    fault({"trap", HOOK_PLACE, running_name() + " calls __trap()",
           "find out why that thread takes this branch"},
          cudaErrorLaunchFailure);
}
