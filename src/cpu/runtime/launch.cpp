// From <<< >>> to a running grid: CUDA's launch limits, and questions about kernels.
#include "api.h"
#include "profile.h"
#include "streams.h"
#include "suspicions.h"

#include <algorithm>
#include <map>
#include <unwind.h>

namespace warpshop_cpu {
namespace {

struct Configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    Place place;
    std::vector<const void *> host_constants = {};
    bool cooperative = false;
};

constexpr double MOST_COOPERATING_THREADS =
    24576; // each has a stack, and two of the kernel's mappings

// A stack, because working out one launch's arguments may launch another kernel.
std::vector<Configuration> configurations;
std::map<std::pair<int, const void *>, size_t> raised_shared_limits;
bool asked_about_kernels;
cudaError_t latest_error;

size_t dynamic_shared_limit(const void *kernel) {
    const auto raised = raised_shared_limits.find({current_device(), kernel});
    return raised == raised_shared_limits.end() ? DEFAULT_SHARED_BYTES : raised->second;
}

// Why a GPU would refuse this launch; null if it would not.
const char *objection(const Configuration &wanted, const Kernel &kernel, size_t shared_limit) {
    const dim3 grid = wanted.grid, block = wanted.block;
    const double threads = 1.0 * block.x * block.y * block.z;
    const std::pair<bool, const char *> rules[] = {
        {!grid.x || !grid.y || !grid.z, "its grid has no blocks"},
        {threads == 0, "its blocks have no threads"},
        {threads > MOST_BLOCK_THREADS || block.z > 64,
         "a block may have 1024 threads in all, and 64 in z"},
        {threads > kernel.most_threads, "its blocks have more threads than its __launch_bounds__"},
        {grid.x > INT_MAX || grid.y > 65535 || grid.z > 65535,
         "a grid may have 2147483647 blocks in x, and 65535 in y and in z"},
        {wanted.shared_bytes > shared_limit,
         "it asks for more shared memory than cudaFuncSetAttribute has allowed, or than 48 KB"},
    };
    for (const auto &rule : rules)
        if (rule.first)
            return rule.second;
    return nullptr;
}

cudaError_t refuse_launch(cudaError_t error, const Kernel &kernel, Place place, const char *why) {
    return refuse(error, {"launch-failed", place,
                          format("kernel %s never runs, because %s", kernel.name, why),
                          "correct the launch, and check cudaGetLastError() after each one"});
}

void run_now(const Kernel &kernel, const Configuration &wanted, size_t shared_limit,
             Stream &stream) {
    static size_t count;
    if (launch_was_cut || (steering.work_begins && !steering.work_begins()))
        return;
    const unsigned threads = wanted.block.x * wanted.block.y * wanted.block.z;
    const double all_threads = 1.0 * threads * wanted.grid.x * wanted.grid.y * wanted.grid.z;
    if (wanted.cooperative && all_threads > MOST_COOPERATING_THREADS)
        unsupported(
            format("a cooperative launch of more than %.0f threads", MOST_COOPERATING_THREADS));
    launched = {kernel,
                wanted.grid,
                wanted.block,
                threads,
                (threads + WARP - 1) / WARP,
                stream.device,
                0,
                wanted.shared_bytes,
                shared_limit == DEFAULT_SHARED_BYTES ? shared_limit : MOST_SHARED_BYTES,
                0,
                wanted.host_constants,
                &begin_operation(stream, "a kernel", wanted.place, kernel.name),
                ++count,
                wanted.cooperative};
    count_as_work({Work::kernel, stream.device, all_threads, false});
    Region &dynamic = dynamic_shared_region();
    dynamic.forget_accesses();
    dynamic.bytes = wanted.shared_bytes;
    profile_launch();
    if (const cudaError_t error = run_grid())
        fail_for_good(error);
    if (steering.shares_nothing && launched.has_barrier && !launched.shared_bytes)
        steering.shares_nothing(kernel.name);
    if (steering.work_ends)
        steering.work_ends();
}

cudaError_t queue_launch(const Kernel &kernel, const Configuration &wanted, const void *function) {
    RETURN_IF_FAILED(sticky_error());
    if (device_of(wanted.stream) != current_device())
        return refuse_launch(cudaErrorInvalidResourceHandle, kernel, wanted.place,
                             "its stream does not exist, or belongs to another device");
    const size_t limit = dynamic_shared_limit(function);
    const char *why = objection(wanted, kernel, limit);
    if (steering.launched)
        steering.launched({kernel.name, wanted.grid, wanted.block, why,
                           asked_about_kernels ? nullptr : function, wanted.place.call});
    if (why)
        return refuse_launch(cudaErrorInvalidValue, kernel, wanted.place, why);
    // A graph may run it long after the call has returned.
    const std::string arguments(static_cast<const char *>(kernel.arguments), kernel.argument_bytes);
    return enqueue(wanted.stream, wanted.place, [=](Stream &stream) {
        Kernel own = kernel;
        own.arguments = arguments.data();
        run_now(own, wanted, limit, stream);
        return cudaSuccess;
    });
}

} // namespace

Steering steering;

void steer(const Steering &wanted) {
    steering = wanted;
    forget_forgiven_read();
}

const char *line_of(const void *place) {
    return strdup(source_line({place, nullptr}).text().c_str());
}

void configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    if (running)
        unsupported("a launch from inside a kernel");
    configurations.push_back({grid, block, shared_bytes, stream, API_PLACE});
}

void check_argument(const void *pointer, const char *name) {
    if (configurations.empty())
        return;
    const Region *region = region_for_host(pointer);
    if (region)
        trace_note("passed", pointer, name);
    if (!region && is_program_constant(pointer))
        configurations.back().host_constants.push_back(pointer);
    if (region && region->has_only_a_name())
        report_and_exit(
            {"device-pointer", configurations.back().place,
             format("the host passes %s as '%s', but its name is no device address on the host",
                    describe(*region).c_str(), name),
             "use the variable by its name inside the kernel, or pass what cudaGetSymbolAddress gives"});
}

void run_kernel(const Kernel &kernel) {
    if (configurations.empty())
        report_and_exit({"not-launched",
                         {HOOK_PLACE.caller, nullptr},
                         format("kernel %s is called like an ordinary function", kernel.name),
                         format("launch it, as in %s<<<blocks, threads>>>(...)", kernel.name)});
    const Configuration wanted = configurations.back();
    configurations.pop_back();
    latest_error =
        queue_launch(kernel, wanted, _Unwind_FindEnclosingFunction(__builtin_return_address(0)));
}

bool is_cooperative() {
    return launched.cooperative;
}

void make_cooperative() {
    configurations.back().cooperative = true;
}

cudaError_t launch_error() {
    return latest_error;
}

cudaError_t kernel_attributes(cudaFuncAttributes *attributes, const void *kernel) {
    asked_about_kernels = true;
    *attributes = {};
    attributes->maxThreadsPerBlock = MOST_BLOCK_THREADS;
    attributes->ptxVersion = attributes->binaryVersion = __CUDA_ARCH__ / 10;
    attributes->maxDynamicSharedSizeBytes = int(dynamic_shared_limit(kernel));
    return sticky_error();
}

cudaError_t set_kernel_attribute(const void *kernel, cudaFuncAttribute attribute, int value) {
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        if (size_t(value) > MOST_SHARED_BYTES &&
            value <= 227 * 1024) // what the largest cards allow
            unsupported("more than 99 KB of shared memory in a block");
        if (size_t(value) > MOST_SHARED_BYTES)
            return fail(cudaErrorInvalidValue);
        raised_shared_limits[{current_device(), kernel}] = value;
    }
    return sticky_error();
}

cudaError_t blocks_per_multiprocessor(int *blocks, int threads, size_t shared_bytes) {
    if (threads <= 0)
        return fail(cudaErrorInvalidValue);
    const size_t by_threads = unsigned(threads) > MOST_BLOCK_THREADS
                                  ? 0
                                  : MULTIPROCESSOR_THREADS / WARP / ((threads + WARP - 1) / WARP);
    // A GPU keeps a kilobyte of shared memory for each block.
    *blocks = int(std::min({by_threads, (MOST_SHARED_BYTES + 1024) / (shared_bytes + 1024),
                            size_t(MULTIPROCESSOR_BLOCKS)}));
    return sticky_error();
}

// Small, because the model does not know a kernel's __launch_bounds__ before it is launched.
cudaError_t best_block_size(int *blocks, int *threads, size_t shared_bytes, int most_threads) {
    *threads = most_threads > 0 ? std::min(most_threads, 128) : 128;
    RETURN_IF_FAILED(blocks_per_multiprocessor(blocks, *threads, shared_bytes));
    *blocks *= MULTIPROCESSORS;
    return cudaSuccess;
}

} // namespace warpshop_cpu
