#include "settings.h"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace warpshop_cpu {

static long long number(const char *name, long long usual, long long least, long long most) {
    const char *text = getenv(name);
    if (!text || !*text)
        return usual;
    char *end;
    const long long value = strtoll(text, &end, 10);
    if (*end || value < least || value > most) {
        fprintf(stderr, "%s must be a whole number from %lld to %lld\n", name, least, most);
        _exit(2);
    }
    return value;
}

const Settings &settings() {
    static const Settings read = {
        int(number("WARPSHOP_CPU_DEVICES", 1, 1, MOST_DEVICES)),
        number("WARPSHOP_CPU_PROFILE", 0, 0, 1) == 1,
        size_t(number("WARPSHOP_CPU_MEMORY_MB", 0, 1, 1 << 20)) << 20,
        size_t(number("WARPSHOP_CPU_MACHINE_MB", 0, 1, 1 << 24)) << 20,
        number("WARPSHOP_CPU_SECONDS", 60, 1, 1 << 30),
        number("WARPSHOP_CPU_STEPS", 2'000'000'000, 100'000, 1LL << 60),
        getenv("WARPSHOP_CPU_TRACE"),
        (unsigned long long)number("WARPSHOP_CPU_TRACE_BLOCK", 0, 0, 1LL << 62),
    };
    return read;
}

} // namespace warpshop_cpu
