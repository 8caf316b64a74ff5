// The order of queued work. The model does each piece at once, where a GPU may do it at any time
// that streams, events and the host's waits allow. Vector clocks say which pieces could overlap.
#pragma once
#include "report.h"

#include <cuda_runtime.h>

namespace warpshop_cpu {

struct Stream;

// For each of some streams, its latest operation that is sure to have ended. What the host has
// waited for is left out, since that comes before all that is queued later.
struct Mark {
    Stream *stream;
    uint64_t operation;
};
using Clock = std::vector<Mark>;

struct Stream {
    enum Kind { legacy, blocking, non_blocking } kind;
    int device;
    Clock clock = {};
    bool is_branch = false; // of a graph
    uint64_t waited = 0;    // by the host, up to this operation
    std::vector<uint64_t> unwaited = {};
};

struct Operation {
    uint64_t number; // from 1
    Stream *stream;
    const char *kernel; // its name, or null
    const char *what;   // as "copy"
    Place place;
    uint32_t began; // see order.h
    Clock after;
    uint64_t known_done = UINT64_MAX; // the first operation that was queued after the host's wait

    bool is_before(const Clock &clock) const;
    // "kernel add", or "a copy"
    std::string text() const;
};

Stream &legacy_stream(int device);

// The next operation in that stream comes after these too.
void join(Clock &clock, const Clock &other);

const Operation &begin_operation(Stream &stream, const char *what, Place place,
                                 const char *kernel = nullptr);
// Lists the latest operation for work_at().
void count_as_work(const Work &work);

// Null if it is long over.
const Operation *numbered_operation(uint64_t number);
const Operation *operation_at(uint32_t time);

// Every access before this time belongs to an operation that comes before that clock.
uint32_t settled_time(const Clock &clock);

void host_waits(Clock clock);
void host_waits_for_device(int device);
void host_waits_for_all();
bool host_has_waited(const Clock &clock);

// What host code may know to be done, beyond its own waits: the work before a stream's callback.
extern Clock host_clock;
// It changes whenever the answers above may.
extern uint64_t timeline_version;

} // namespace warpshop_cpu
