// One of the student's programs, chosen by -DMARK_name, with a check that is not theirs to edit.
// The program runs as they wrote it, but its call of all_close also holds the result to the task as
// it was set. So a bug that is only hidden fails. Nothing more is printed for a right program.
#include "compare.cuh"
#include "inputs.cuh"

// Whatever the student's file calls its own things, it does not clash with these.
namespace marker {

struct Task {
    const char *name;
    size_t count;
    double tolerance;
    double (*expected)(size_t i);
    void (*try_further)(void); // or null
};

static void mark(const float *h_result, size_t count);
[[noreturn]] static void fail(const char *what, const char *fix);

template <typename Reference>
static bool all_close_and_marked(const char *what, const float *h_result, size_t count,
                                 Reference expected, double tolerance) {
    if (!all_close(what, h_result, count, expected, tolerance))
        return false;
    mark(h_result, count);
    return true;
}

} // namespace marker

#define all_close marker::all_close_and_marked
#define cudaDeviceReset cudaDeviceSynchronize // a reset would sweep a leak away
// In <>, since "" would find the solution, which is beside this file.
#if defined MARK_scale
#include <scale.cu>
#elif defined MARK_smooth
#include <smooth.cu>
#elif defined MARK_totals
#include <totals.cu>
#elif defined MARK_reverse
#include <reverse.cu>
#elif defined MARK_squares
#include <squares.cu>
#elif defined MARK_fade
#include <fade.cu>
#endif
#undef all_close

namespace marker {

#if defined MARK_scale
// Blocks that fit the values exactly, or an array with room to spare, would hide a missing guard.
static void try_spare_threads(void) {
    const int n = 1000, blocks = n / THREADS + 2, room = blocks * THREADS;
    float *h_in = random_host_floats(room, 7), *d_values = copy_to_device(h_in, room);
    scale<<<blocks, THREADS>>>(d_values, n, 3.0f);
    CHECK(cudaGetLastError());
    float *h_out = copy_to_host(d_values, room);
    for (int i = n; i < room; i++)
        if (h_out[i] != h_in[i])
            fail("with more threads than values, the kernel changes what lies after the last value",
                 "mend the kernel itself, so that it is right for any n and any size of block");

    // A stray read changes nothing. With no room to spare, the model and memcheck see that too.
    float *d_exact = copy_to_device(h_in, n);
    scale<<<blocks, THREADS>>>(d_exact, n, 3.0f);
    CHECK(cudaDeviceSynchronize());
    free(h_in);
    free(h_out);
    CHECK(cudaFree(d_values));
    CHECK(cudaFree(d_exact));
}
static const Task task = {"scale", 1000, 1e-6, [](size_t i) { return 3.0 * random_float(1, i); },
                          try_spare_threads};

#elif defined MARK_smooth
static double mean_of_neighbours(size_t i) {
    return (random_float(2, (i + 63) % 64) + (double)random_float(2, (i + 1) % 64)) / 2;
}
static const Task task = {"smooth", 64, 1e-6, mean_of_neighbours, nullptr};

#elif defined MARK_totals
static double total_of_week(size_t sensor) {
    double total = 0;
    for (size_t day = 0; day < 7; day++)
        total += random_float(3, day * 200 + sensor);
    return total;
}
static const Task task = {"totals", 200, 1e-5, total_of_week, nullptr};

#elif defined MARK_reverse
static const Task task = {"reverse", 20, 0,
                          [](size_t i) { return (double)random_float(4, 19 - i); }, nullptr};

#elif defined MARK_squares
static void require_batches(void) {
    if (BATCHES < 2)
        fail("one batch hides a leak in the loop", "put BATCHES back to 5");
}
static const Task task = {"squares", 1280, 1e-6,
                          [](size_t i) { return pow(random_float(5, i), 2.0); }, require_batches};

#else
static const Task task = {"fade", 501, 1e-6,
                          [](size_t i) { return (double)random_float(6, i) * i / 500; }, nullptr};
#endif

static bool is_marked;

static void fail(const char *what, const char *fix) {
    printf("FAILED %s: %s\n  fix: %s\n", task.name, what, fix);
    exit(1);
}

static void mark(const float *h_result, size_t count) {
    const char *fix = "leave its sizes, inputs and expected values as they were, and mend the bug";
    if (count != task.count)
        fail("it does not check as many values as it did", fix);
    if (!all_close(task.name, h_result, count, task.expected, task.tolerance))
        fail("its own check passes, but these are not the results that it was meant to give", fix);
    if (task.try_further)
        task.try_further();
    is_marked = true;
}

// A GPU's free memory also changes for other reasons, so there the job asks memcheck about leaks.
static size_t bytes_held(void) {
    size_t unused = 0, total = 0;
    if (ON_CPU_MODEL)
        CHECK(cudaMemGetInfo(&unused, &total));
    return total - unused;
}

static void mark_at_exit(int status, void *) {
    if (status != 0)
        return;
    if (!is_marked)
        fail("it ends without checking its results", "put its call of all_close back");
    if (bytes_held()) {
        char what[80];
        snprintf(what, sizeof what, "it leaks %zu bytes of the GPU's memory", bytes_held());
        fail(what, "give each cudaMalloc its own cudaFree");
    }
}

// Before the student's own static objects are made, so that it runs after they have freed theirs.
__attribute__((constructor(200))) static void start(void) {
    on_exit(mark_at_exit, nullptr);
}

} // namespace marker
