#include "faults.h"

#include "order.h"
#include "steps.h"
#include "suspicions.h"
#include "trace.h"

#include <sys/mman.h>
#include <unistd.h>

// cpucc defines this for a program with volatile in it, if the compiler is too old.
extern "C" __attribute__((weak)) const char warpshop_cpu_volatile_unmarked;
// From the linker: the program's constants and variables lie between these two.
extern "C" char __executable_start[], _end[];

namespace warpshop_cpu {
namespace {

const char *const VERBS[][2] = {
    {"reads", "read"},
    {"writes", "wrote"},
    {"reads", "read"},
    {"writes", "wrote"},
    {"updates", "updated"},
    {"atomically updates", "atomically updated"},
    {"atomically updates", "atomically updated"},
    {"atomically updates", "atomically updated"},
};
const char *const SPACES[] = {"device", "constant", "managed", "pinned", "shared"};

// Eight, eleven and eighteen, alone or before "thousand".
bool starts_with_vowel(size_t number) {
    while (number >= 1000)
        number /= 1000;
    return number == 11 || number == 18 || std::to_string(number)[0] == '8';
}

std::string who_does(const Touch &touch) {
    return running_name() + " " + VERBS[int(touch.kind)][0];
}

Finding about(const char *id, const Touch &touch, const Region &region, const std::string &rest,
              const std::string &fix) {
    return {id,  touch.place,      sentence(touch, region) + rest,
            fix, region.allocated, "it was allocated here"};
}

// Whether the threads write their own elements, and read those beside them.
bool is_in_place_stencil(const Touch &touch, const Region &region, Access earlier) {
    const size_t cell = (touch.address - region.start) >> region.cell_shift;
    const size_t step = std::max<size_t>(touch.bytes >> region.cell_shift, 1);
    const Cell &own = region.cells[cell];
    if (touch.kind == Kind::write && earlier.kind() == Kind::read)
        return own.write.time < launched.began;
    for (const size_t next : {cell - step, cell + step}) {
        const Cell beside = next < region.cell_count() ? region.cells[next] : Cell{};
        if (touch.kind == Kind::read && earlier.kind() == Kind::write &&
            beside.other.time == earlier.time && beside.other.kind() == Kind::read &&
            beside.other.thread() == earlier.thread() &&
            (beside.write.time < launched.began || beside.write.thread() != earlier.thread()))
            return true;
    }
    return false;
}

const char *race_fix(const Touch &touch, const Region &region, Access earlier, bool same_block) {
    const Kind kinds[] = {touch.kind, earlier.kind()};
    const bool atomic = kinds[0] >= Kind::accumulate || kinds[1] >= Kind::accumulate;
    const bool same_line =
        source_line(touch.place).text() == source_line(earlier.site().place).text();
    if (kinds[0] >= Kind::accumulate && kinds[1] >= Kind::accumulate && !earlier.site().clears)
        return "an atomic whose name ends in _block, or that has thread_scope_block, is atomic only within its block: use the plain form, or thread_scope_device";
    if (same_block && earlier.site().clears)
        return "an atomic does not make other threads wait for it: put __syncthreads() between setting the total and adding to it";
    if (same_block && earlier.thread() / WARP == running->number / WARP &&
        earlier.site().is_volatile && kinds[0] != Kind::volatile_update)
        return "the threads of a warp need not run in step, and volatile does not make them: read into a variable, call __syncwarp(), write, and call it again; or add with __shfl_down_sync";
    if (only_reads(kinds[0]) && kinds[1] == Kind::write && !same_block &&
        running->block->glimpsed > std::max(earlier.time, running->acquired))
        return "a relaxed atomic hands nothing over: set the flag with cuda::memory_order_release, and read it with cuda::memory_order_acquire";
    if (!same_block && only_reads(kinds[0]) &&
        (kinds[1] == Kind::write || kinds[1] == Kind::volatile_write) &&
        std::max(running->acquired, running->block->acquired) > earlier.time)
        return "if a counter or a flag says that this is ready, the writer must call __threadfence() between writing it and setting that; else split the work into two kernels";
    if (region.space != Space::shared && is_in_place_stencil(touch, region, earlier))
        return "one thread changes an element that its neighbour still needs: read from one array and write to another, and swap the two pointers between launches. Within one block, a __syncthreads() between reading and writing will do";
    if (!same_block && atomic)
        return "blocks run in no fixed order: set the value before the launch (cudaMemset), and read it after, or in a second kernel";
    if (!same_block)
        return "blocks run in no fixed order, and __syncthreads() does not join them: give each block its own element, use atomicAdd, or split the work into two kernels";
    if (same_line && only_reads(earlier.kind()) && !atomic)
        return "one thread writes here what another reads here: in a tree let only the threads below the stride add; elsewhere read into a variable, call __syncthreads(), and then write";
    if (same_line)
        return "if threads add to one element, use atomicAdd; if they write it, give each its own; if this is a loop, put __syncthreads() between its rounds";
    return "put __syncthreads() between the two, where every thread of the block reaches it";
}

// Under a trace only the thread ends, until too many stacks have been left behind.
[[noreturn]] void stray(const Touch &touch, const Region &region, const Finding &finding) {
    static int threads_left = 4096;
    if (!tracing || !running || !threads_left--)
        fault(finding);
    unsettled = nullptr;
    trace_stray(touch, region);
    if (!has_reported())
        report(finding);
    abandon_thread();
}

} // namespace

std::string sentence(const Touch &touch, const Region &region) {
    const long offset = touch.address - region.start, size = long(touch.bytes);
    if (offset == 0 && touch.bytes == region.bytes)
        return who_does(touch) + " " + describe(region);
    const std::string part = offset % size == 0 && size <= 16
                                 ? format(" element %ld of ", offset / size)
                                 : format(" %ld bytes at byte %ld of ", size, offset);
    return who_does(touch) + part + describe(region);
}

std::string describe(const Region &region) {
    const char *space = SPACES[int(region.space)];
    if (region.name)
        return format("the %s variable '%s'", space, region.name);
    return region.space == Space::shared
               ? format("the %zu bytes of dynamic shared memory", region.bytes)
               : format("%s %zu-byte %s allocation", starts_with_vowel(region.bytes) ? "an" : "a",
                        region.bytes, space);
}

void fault(const Finding &finding, cudaError_t error) {
    unsettled = nullptr;
    if (running && confirm_suspicion())
        abandon_thread();
    if (!running || error == cudaSuccess)
        report_and_exit(finding);
    report(finding);
    abandon_launch(error);
}

Finding unwritten_read(const Touch &touch, const Region &region) {
    return about(
        "uninitialised-read", touch, region, ", which nothing has written",
        region.pitched
            ? "if this is the padding after a row, step from row to row by the pitch, which is in bytes; else fill it first"
        : region.host_may_use()
            ? "pinned and managed memory start as garbage too, though it is often 0: set it first, and check that the kernel reaches every element"
        : region.space == Space::shared
            ? "shared memory starts as garbage: have a thread write every element that is read (0 where there is no data), then call __syncthreads()"
            : "cudaMalloc leaves garbage: fill it first, with cudaMemcpy, cudaMemset or a kernel");
}

void refuse_unmarked_volatile() {
    if (&warpshop_cpu_volatile_unmarked)
        unsupported("volatile accesses, which the CPU model follows only with GCC 11 or later");
}

void report_race(const Touch &touch, const Region &region, Access earlier) {
    const Site &site = earlier.site();
    if (tracing && has_reported())
        return;
    refuse_unmarked_volatile();
    const uint64_t block = block_at(earlier.time);
    const bool same_block = block == running->block->number;
    const bool writes = !only_reads(earlier.kind());
    if (tracing)
        trace_race(touch, region, earlier, block);
    (tracing ? report : report_and_exit)(
        {region.space == Space::shared ? "shared-race" : "global-race", touch.place,
         format("%s, racing with a %s by another %s", sentence(touch, region).c_str(),
                writes ? "write" : "read", same_block ? "thread" : "block"),
         race_fix(touch, region, earlier, same_block), site.place,
         format("%s %s it here", thread_name(earlier.thread(), block).c_str(),
                VERBS[int(earlier.kind())][1])});
}

void report_outside(const Touch &touch, const Region &region) {
    if (region.freed.call)
        fault({"use-after-free", touch.place, sentence(touch, region) + ", which has been freed",
               "free it after its last use", region.freed, "it was freed here"});
    const size_t offset = touch.address - region.start;
    if (offset < region.bytes && touch.bytes <= 16 && touch.bytes > 4)
        stray(
            touch, region,
            {"out-of-bounds", touch.place,
             format("%s %zu bytes at once, at byte %zu of %s, so the last %zu lie past its end",
                    who_does(touch).c_str(), touch.bytes, offset, describe(region).c_str(),
                    offset + touch.bytes - region.bytes),
             "a wide access such as a float4 needs all of its elements in bounds: guard it with i + 4 <= n, and take the last few one at a time. Check too that the allocation's size is in bytes",
             region.allocated, "it was allocated here"});
    const bool dynamic = region.space == Space::shared && !region.name;
    const bool elements =
        (touch.address - region.start) % long(touch.bytes) == 0 && touch.bytes <= 16;
    stray(
        touch, region,
        about(
            "out-of-bounds", touch, region,
            elements ? format(", which has room for %zu", region.bytes / touch.bytes)
                     : ", which is out of its bounds",
            dynamic
                ? "give the size in bytes as the launch's third value, as in <<<blocks, threads, threads * sizeof(float)>>>, and check the index"
            : region.name
                ? "check the index against the array's size, and that size against the block's"
                : "guard the access, as in if (i < n), and check that the allocation's size is in bytes"));
}

void report_unknown_address(const Touch &touch) {
    const uintptr_t page = uintptr_t(touch.address) & ~uintptr_t(getpagesize() - 1);
    if (uintptr_t(touch.address) < SHARED_MARGIN)
        fault({"null-pointer", touch.place, who_does(touch) + " through a null pointer",
               "allocate it with cudaMalloc, and check that the call succeeded"},
              cudaErrorIllegalAddress);
    if (const Region *variable = variable_before(touch.address))
        fault(about(
            "out-of-bounds", touch, *variable,
            format(", which has room for %zu", variable->bytes / touch.bytes),
            "check the index against the array's size. If this is meant for another variable, declare that __device__ too"));
    if (msync(reinterpret_cast<void *>(page), 1, MS_ASYNC) != 0)
        fault(
            {"out-of-bounds", touch.place, who_does(touch) + " far outside any allocation",
             "check the index and the pointer: has one overflowed, or never been set? threadIdx.x - 1 is unsigned, and so 4294967295 for thread 0"},
            cudaErrorIllegalAddress);
    if (touch.address >= __executable_start && touch.address < _end)
        fault(
            {"host-pointer", touch.place,
             who_does(touch) + " a global or static variable of the host",
             "pass a number as an argument; copy an array to memory from cudaMalloc; or declare it __device__ or __constant__"},
            cudaErrorIllegalAddress);
    fault(
        {"host-pointer", touch.place, who_does(touch) + " host memory",
         "give the kernel a pointer from cudaMalloc, and move the data with cudaMemcpy; if it has one, the index is far out of bounds"},
        cudaErrorIllegalAddress);
}

void report_wrong_device(const Touch &touch, const Region &region) {
    fault(
        about(
            "wrong-device", touch, region,
            format(", which is on device %d, but the kernel runs on device %d", region.device,
                   launched.device),
            "call cudaSetDevice before each cudaMalloc and each launch, so that both name the same device"),
        cudaErrorIllegalAddress);
}

void report_misaligned(const Touch &touch, const Region &region) {
    fault(
        about(
            "misaligned", touch, region,
            format(", which is not a multiple of %zu bytes from its start", touch.bytes),
            "a wide access must start at a multiple of its own size: use single elements where a row or an offset is not one"),
        cudaErrorMisalignedAddress);
}

void report_constant_written(const Touch &touch, const Region &region) {
    fault(about("constant-written", touch, region, ", which kernels can only read",
                "set it from the host with cudaMemcpyToSymbol, or make it __device__"));
}

void report_not_waited(const Touch &touch, const Region &region, Place place, const char *work) {
    refuse_unmarked_volatile();
    fault(
        {"host-race", touch.place,
         sentence(touch, region) + " before the GPU is sure to have finished with it",
         "a launch or an asynchronous copy returns at once: call cudaDeviceSynchronize() or cudaStreamSynchronize() first",
         place, format("%s may still be using it", work)});
}

void report_host_use(const Touch &touch, const Region &region) {
    if (region.freed.call || region.host_may_use())
        report_outside(touch, region);
    fault(about("device-pointer", touch, region, ", which only kernels can use",
                region.name ? "copy it with cudaMemcpyFromSymbol or cudaMemcpyToSymbol"
                            : "copy the data with cudaMemcpy, and use the host's copy"));
}

} // namespace warpshop_cpu
