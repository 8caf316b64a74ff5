#include "launches.h"

#include <cxxabi.h>
#include <string.h>
#include <sys/mman.h>

#include "channel.h"
#include "trial.h"

namespace warpshop {

double threads_launched;
long pieces_of_own_work;
bool launches_are_new;

// No kernel has more than 255 registers, so a block of 256 threads always has enough.
enum { ALWAYS_ENOUGH_REGISTERS = 256, MOST_WIDE_KERNELS = 32 };
enum { MOST_BLINDED_LAUNCHES = 64 }; // each costs two passes over the inputs

using Launches = Launch[MOST_WIDE_KERNELS];
static Launches own_widest, *widest = &own_widest, kinds;

static double product(const unsigned *sides) {
    return (double)sides[0] * sides[1] * sides[2];
}

static const char *sides_text(const unsigned *sides) {
    return sides[2] != 1   ? format("dim3(%u, %u, %u)", sides[0], sides[1], sides[2])
           : sides[1] != 1 ? format("dim3(%u, %u)", sides[0], sides[1])
                           : format("%u", sides[0]);
}

static const char *plain_name(const char *kernel) {
    const char *name = strncmp(kernel, "_Z", 2) ? nullptr : abi::__cxa_demangle(kernel, {}, {}, {});
    if (!name)
        return kernel;
    name += strncmp(name, "void ", 5) ? 0 : 5;
    const char *parameters = strrchr(name, '(');
    return parameters ? strndup(name, parameters - name) : name;
}

static const char *advice_on(const Launch &launch) {
    const double blocks = product(launch.grid), threads = product(launch.block);
    if (blocks == 0)
        return ". A grid needs at least 1 block, so round up: (n + threads - 1) / threads";
    if ((threads > 1024 || threads == 0) && blocks <= 1024 && blocks >= 32)
        return ". The number of blocks comes first, and then the threads in each: are they swapped?";
    if (launch.grid[1] > 65535 || launch.grid[2] > 65535)
        return ". Put the long side in gridDim.x and not gridDim.y, or loop over it";
    return threads <= 1024
               ? ". Give a block fewer threads or less shared memory, or raise its limit"
               : "";
}

static const char *refusal_text(const Launch &launch) {
    const char *line = backend::source_line(launch.place);
    return format("%s%sthe launch %s<<<%s, %s>>> was refused, because %s%s", line ? line : "",
                  line ? ": " : "", plain_name(launch.kernel), sides_text(launch.grid),
                  sides_text(launch.block), launch.refusal, advice_on(launch));
}

static void note_width(const Launch &launch) {
    for (Launch &kept : *widest)
        if (!kept.function || kept.function == launch.function) {
            kept = product(launch.block) > product(kept.block) ? launch : kept;
            return;
        }
}

static bool is_same_kind(const Launch &one, const Launch &other) {
    return one.kernel == other.kernel && one.function == other.function &&
           (one.grid[1] > 1) == (other.grid[1] > 1) && (one.grid[2] > 1) == (other.grid[2] > 1);
}

static void note_kind(const Launch &launch) {
    static int most_launches;
    if (++running.result.launches > most_launches) {
        most_launches = running.result.launches;
        launches_are_new = true;
    }
    for (Launch &known : kinds) {
        launches_are_new |= !known.kernel;
        known = known.kernel ? known : launch;
        if (is_same_kind(known, launch))
            return;
    }
}

void share_wide_blocks() {
    void *shared =
        mmap(nullptr, sizeof *widest, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared != MAP_FAILED)
        widest = (Launches *)memcpy(shared, widest, sizeof *widest);
}

void heard::launch(const Launch &launch) {
    note_kind(launch);
    threads_launched += product(launch.grid) * product(launch.block);
    if (launch.refusal && !running.result.refused)
        running.result.refused = refusal_text(launch);
    if (!launch.refusal && launch.function && product(launch.block) > ALWAYS_ENOUGH_REGISTERS)
        note_width(launch);
}

void fail_if_refused() {
    if (!running.result.refused)
        return;
    tell(WRONG, "a launch was refused");
    tell(DETAIL, format("hint: %s", running.result.refused));
    finish(1);
}

void heard::shares_nothing(const char *kernel) {
    if (!running.result.shares_nothing)
        running.result.shares_nothing = plain_name(kernel);
}

static bool is_blinding() {
    return running.in_call && running.result.plan.mode == BLIND_OWN_WORK;
}

bool heard::own_work_begins() {
    static int blinded;
    pieces_of_own_work += running.in_call;
    if (is_blinding() && ++blinded > MOST_BLINDED_LAUNCHES)
        finish(0);
    return !is_blinding() || blind_inputs();
}

void heard::own_work_ends() {
    if (is_blinding())
        restore_inputs();
}

void tell_wide_blocks() {
    for (const Launch &launch : *widest)
        if (launch.function)
            tell(WIDE_BLOCK, format("%tx %.0f %s", (ptrdiff_t)launch.function,
                                    product(launch.block), backend::source_line(launch.place)));
}

} // namespace warpshop
