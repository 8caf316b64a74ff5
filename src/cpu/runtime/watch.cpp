#include "watch.h"

#include "twins.h"

#include <algorithm>
#include <fstream>
#include <sys/resource.h>
#include <unistd.h>

namespace warpshop_cpu {
namespace {

constexpr double LOOK_SECONDS = 0.25, QUIET_SECONDS = 2, LONG_LAUNCH_SECONDS = 1;

bool progress_is_shown;

double seconds_on(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

// Three quarters of what is free, or of what the user's control group or Slurm job may have.
double machine_bytes() {
    double bytes = double(sysconf(_SC_PHYS_PAGES)) * PAGE, number;
    std::string word, group;
    for (std::ifstream memory("/proc/meminfo"); memory >> word;)
        if (word == "MemAvailable:" && memory >> number)
            bytes = 1024 * number;
    for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, word);)
        group = word.compare(0, 3, "0::") ? group : word.substr(3) + "/";
    for (size_t end = 0; (end = group.find('/', end)) != std::string::npos; end++)
        if (std::ifstream("/sys/fs/cgroup" + group.substr(0, end) + "/memory.max") >> number)
            bytes = std::min(bytes, number);
    return 0.75 * bytes;
}

void show_progress(uint64_t started, uint64_t blocks) {
    static const bool on_terminal = isatty(STDERR_FILENO);
    if (!on_terminal)
        return;
    fflush(stdout);
    fprintf(stderr, "\r\033[Kwarpshop: launch %zu, kernel %.30s, %.0f%% of %llu blocks",
            launched.count, launched.kernel.name, 100.0 * double(started) / double(blocks),
            (unsigned long long)blocks);
    progress_is_shown = true;
}

} // namespace

void check_memory(size_t more_bytes) {
    constexpr size_t TOO_LITTLE_TO_ASK = 16 << 20;
    if (more_bytes && more_bytes < TOO_LITTLE_TO_ASK)
        return;
    static const double limit =
        settings().machine_bytes ? double(settings().machine_bytes) : machine_bytes();
    rusage used;
    getrusage(RUSAGE_SELF, &used);
    if (std::max(1024.0 * double(used.ru_maxrss), double(more_bytes)) > limit)
        unsupported(format("more memory than the %.0f MB that the CPU model can have here",
                           limit / (1 << 20)));
}

bool can_go_on(uint64_t started, uint64_t blocks) {
    static const double program_began = seconds_on(CLOCK_MONOTONIC_COARSE);
    static double looked = program_began, began;
    static uint64_t started_by_then;
    began = started ? began : 0;
    const double time = seconds_on(CLOCK_MONOTONIC_COARSE);
    if (is_twin || time - looked < LOOK_SECONDS)
        return true;
    looked = time;
    check_memory(0);
    if (time - program_began > QUIET_SECONDS)
        show_progress(started, blocks);
    // The launch is judged by the processor time that it has had since the first look.
    const double spent = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    if (began == 0) {
        began = spent;
        started_by_then = started;
    }
    if (spent - began < LOOK_SECONDS)
        return true;
    const double needed =
        (spent - began) * double(blocks - started) / double(started - started_by_then);
    return steering.deadline ? needed < LONG_LAUNCH_SECONDS || spent + needed < steering.deadline
                             : spent - began + needed < double(settings().launch_seconds);
}

void clear_progress() {
    if (std::exchange(progress_is_shown, false))
        fputs("\r\033[K", stderr);
}

} // namespace warpshop_cpu
