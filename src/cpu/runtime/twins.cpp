#include "twins.h"

#include <csignal>
#include <fcntl.h>
#include <string_view>
#include <sys/wait.h>
#include <unistd.h>

namespace warpshop_cpu {
namespace {

// Beside the poison, which is large and negative: 0, large positive numbers, and -1 or NaN.
constexpr unsigned char LARGE = 0x7E, GARBAGE[] = {0x00, LARGE, 0xFF};

struct Twin {
    pid_t process;
    int pipe;
};

// Hashes of the launch's effects since the twins started.
struct Effects {
    size_t done, values;
};

std::vector<Twin> twins;
unsigned char own_garbage;
int to_parent;
Effects effects;
std::string_view latest_write; // a hook comes before its write, so the value is read at the next

void mix(size_t &hash, size_t more) {
    hash = (hash ^ more) * 0x9E3779B97F4A7C15ULL + 1;
    hash ^= hash >> 32;
}

void take_latest_write() {
    mix(effects.values, std::hash<std::string_view>()(std::exchange(latest_write, {})));
}

} // namespace

bool start_twins() {
    effects = {};
    latest_write = {};
    for (const unsigned char garbage : GARBAGE) {
        int ends[2];
        if (pipe(ends) != 0)
            break;
        const pid_t process = fork();
        is_twin = process == 0;
        close(ends[is_twin ? 0 : 1]);
        if (process < 0) {
            close(ends[0]);
            break;
        }
        if (is_twin) {
            for (const int output : {STDOUT_FILENO, STDERR_FILENO})
                dup2(open("/dev/null", O_WRONLY), output);
            own_garbage = garbage;
            to_parent = ends[1];
            return true;
        }
        twins.push_back({process, ends[0]});
    }
    if (twins.size() < std::size(GARBAGE))
        stop_twins();
    return has_twins();
}

bool has_twins() {
    return is_twin || !twins.empty();
}

void stop_twins() {
    if (is_twin)
        _exit(0);
    for (const Twin twin : std::exchange(twins, {})) {
        if (kill(twin.process, SIGKILL) == 0)
            waitpid(twin.process, nullptr, 0);
        close(twin.pipe);
    }
}

// The large numbers differ in their low bytes, or two pieces of garbage would always be equal.
void put_other_garbage(const Touch &touch) {
    static size_t varied;
    for (size_t i = 0; i < touch.bytes; i++) {
        mix(varied, i);
        const bool varies = own_garbage == LARGE && uintptr_t(touch.address + i) % 4 < 3;
        const_cast<char *>(touch.address)[i] = char(varies ? varied : own_garbage);
    }
}

void compare_write(const Touch &touch) {
    take_latest_write();
    mix(effects.done, uintptr_t(touch.address));
    latest_write = {touch.address, touch.bytes};
}

void compare_text(const char *text, size_t length) {
    mix(effects.done, std::hash<std::string_view>()({text, length}));
}

Difference difference_from_twins() {
    take_latest_write();
    if (is_twin && write(to_parent, &effects, sizeof effects) != sizeof effects)
        stop_twins();
    Difference difference = Difference::none;
    for (size_t i = 0; !is_twin && i < twins.size(); i++) {
        Effects theirs;
        if (TEMP_FAILURE_RETRY(read(twins[i].pipe, &theirs, sizeof theirs)) != sizeof theirs ||
            theirs.done != effects.done)
            return Difference::in_what_is_done;
        if (theirs.values != effects.values)
            difference = Difference::in_values;
    }
    return difference;
}

} // namespace warpshop_cpu
