// For programs that drive or judge what the model runs, such as the kernel checker.
#pragma once
#include "api_types.h"

namespace warpshop_cpu {
// Profiles the launches between the two calls; the second prints the counts.
void profile_start();
void profile_print();

// Writes what the kernels do from now on into that file, for `warpshop show`. The second adds a
// line, which is about that place in device memory, if one is given.
void trace_start(const char *path);
void trace_note(const char *word, const void *address, const char *text);
void trace_end();

struct SeenLaunch {
    const char *kernel;
    dim3 grid, block;
    const char *refusal;  // why a GPU would refuse it, or null
    const void *function; // null once the program has asked how large a block may be
    const void *place;    // for line_of()
};

// Any of the functions may be null.
struct Steering {
    bool last_block_first, ignore_global_races;
    // Unwritten shared memory holds NaNs, so that the results show whether a read of it mattered.
    // That read is then no finding until report_forgiven_read() is called.
    bool forgive_shared_reads;
    double deadline; // in processor seconds, if not 0: a long launch that would pass it needs a GPU
    // Around a launch, or a copy within device memory. If the first gives false, that is left out.
    bool (*work_begins)();
    void (*work_ends)();
    void (*launched)(const SeenLaunch &launch);
    void (*shares_nothing)(const char *kernel);      // it has a barrier, but used no shared memory
    void (*found)(const char *id);                   // it has printed a finding
    void (*lacks)(const char *feature);              // and so gives no verdict
    bool (*warns)(const char *id, const char *line); // true if it need not be printed
    // With these two, a size too large to run is sampled: see runtime/sample.h.
    bool (*supply)(const void *unwritten, size_t bytes, bool by_first_block);
    void (*sample_ends)(); // it does not return
};
void steer(const Steering &steering);
// Exits, with status 1, if a read has been forgiven since the last steer().
void report_forgiven_read();
// As "sum.cu:12".
const char *line_of(const void *place);

// Warns of the device memory that is still allocated, of what was between two counts.
size_t allocation_count();
void warn_of_leaks(size_t from, size_t to);

// A launch, a copy or a memset.
struct Work {
    enum { kernel, to_device, to_host, on_device, fill } kind;
    int device;
    double amount; // threads, or bytes
    bool pageable; // a copy whose host end is not pinned
};

// All of them so far, in the order that they were queued.
size_t work_count();
Work work_at(size_t index);
// Whether nothing puts one before the other: no stream, no event, and no wait by the host.
bool may_overlap(size_t one, size_t other);
} // namespace warpshop_cpu
