#include "timeline.h"

#include "api.h"
#include "order.h"
#include "trace.h"

#include <algorithm>
#include <deque>

namespace warpshop_cpu {

Clock host_clock;
uint64_t timeline_version = 1;

namespace {

constexpr size_t REMEMBERED = 1 << 16; // of the operations that are over

// Never destroyed, because a program's own destructors may make CUDA calls.
auto &operations = *new std::deque<Operation>;
auto &busy = *new std::vector<Stream *>;
auto &works = *new std::deque<std::pair<uint64_t, Work>>;
uint64_t operation_count;
size_t forgotten_works;

uint64_t known_of(const Stream *stream, const Clock &clock) {
    for (const Mark &mark : clock)
        if (mark.stream == stream)
            return std::max(mark.operation, stream->waited);
    return stream->waited;
}

Operation &remembered(uint64_t number) {
    return operations[number - operations.front().number];
}

// The legacy default stream waits for the blocking streams of its device, and they wait for it.
Clock implied_clock(const Stream &stream) {
    Clock clock;
    for (const Stream *other : busy)
        if (other->device == stream.device && stream.kind != Stream::non_blocking &&
            other->kind != Stream::non_blocking &&
            (stream.kind == Stream::legacy || other->kind == Stream::legacy))
            join(clock, other->clock);
    return clock;
}

const std::pair<uint64_t, Work> &listed_work(size_t index) {
    if (index < forgotten_works || index - forgotten_works >= works.size())
        unsupported("more launches and copies than the CPU model keeps in mind");
    return works[index - forgotten_works];
}

} // namespace

bool Operation::is_before(const Clock &clock) const {
    return number <= known_of(stream, clock);
}

std::string Operation::text() const {
    return kernel ? format("kernel %s", kernel) : what;
}

Stream &legacy_stream(int device) {
    static Stream *streams[MOST_DEVICES];
    return *(streams[device] =
                 streams[device] ? streams[device] : new Stream{Stream::legacy, device});
}

void join(Clock &clock, const Clock &other) {
    for (const Mark &mark : other) {
        const auto same = std::find_if(clock.begin(), clock.end(),
                                       [&](const Mark &own) { return own.stream == mark.stream; });
        if (same == clock.end())
            clock.push_back(mark);
        else
            same->operation = std::max(same->operation, mark.operation);
    }
    clock.erase(
        std::remove_if(clock.begin(), clock.end(),
                       [](const Mark &mark) { return mark.operation <= mark.stream->waited; }),
        clock.end());
}

const Operation &begin_operation(Stream &stream, const char *what, Place place,
                                 const char *kernel) {
    while (operations.size() > REMEMBERED && operations.front().is_before({}))
        operations.pop_front();
    for (; !works.empty() && works.front().first < operations.front().number; works.pop_front())
        forgotten_works++;
    join(stream.clock, implied_clock(stream));
    join(stream.clock, {{&stream, ++operation_count}});
    if (stream.unwaited.empty())
        busy.push_back(&stream);
    stream.unwaited.push_back(operation_count);
    timeline_version++;
    operations.push_back({operation_count, &stream, kernel, what, place, tick(), stream.clock});
    return operations.back();
}

void count_as_work(const Work &work) {
    works.emplace_back(operation_count, work);
    if (tracing)
        trace_work(work, operations.back());
}

const Operation *numbered_operation(uint64_t number) {
    return operations.empty() || number < operations.front().number ? nullptr : &remembered(number);
}

const Operation *operation_at(uint32_t time) {
    const auto next =
        std::partition_point(operations.begin(), operations.end(),
                             [time](const Operation &one) { return one.began <= time; });
    return next == operations.begin() ? nullptr : &next[-1];
}

uint32_t settled_time(const Clock &clock) {
    uint32_t time = now + 1;
    for (const Stream *stream : busy) {
        const auto first = std::upper_bound(stream->unwaited.begin(), stream->unwaited.end(),
                                            known_of(stream, clock));
        if (first != stream->unwaited.end())
            time = std::min(time, remembered(*first).began);
    }
    return time;
}

void host_waits(Clock clock) { // NOLINT(performance-unnecessary-value-param): it may be a stream's
    flush_kernel_output();
    timeline_version++;
    for (const auto &[stream, operation] : clock) {
        std::vector<uint64_t> &unwaited = stream->unwaited;
        const auto end = std::upper_bound(unwaited.begin(), unwaited.end(), operation);
        for (auto each = unwaited.begin(); each != end; ++each)
            remembered(*each).known_done = operation_count + 1;
        unwaited.erase(unwaited.begin(), end);
        stream->waited = std::max(stream->waited, operation);
    }
    busy.erase(std::remove_if(busy.begin(), busy.end(),
                              [](const Stream *stream) { return stream->unwaited.empty(); }),
               busy.end());
}

void host_waits_for_device(int device) {
    Clock clock;
    for (const Stream *stream : busy)
        if (stream->device == device)
            join(clock, stream->clock);
    host_waits(clock);
}

void host_waits_for_all() {
    for (int device = 0; device < settings().devices; device++)
        host_waits_for_device(device);
}

bool host_has_waited(const Clock &clock) {
    return std::all_of(clock.begin(), clock.end(),
                       [](const Mark &mark) { return mark.operation <= mark.stream->waited; });
}

size_t work_count() {
    return forgotten_works + works.size();
}

Work work_at(size_t index) {
    return listed_work(index).second;
}

bool may_overlap(size_t one, size_t other) {
    const Operation &first = remembered(listed_work(std::min(one, other)).first);
    const Operation &second = remembered(listed_work(std::max(one, other)).first);
    return first.known_done > second.number &&
           std::none_of(second.after.begin(), second.after.end(), [&](const Mark &mark) {
               return mark.stream == first.stream && mark.operation >= first.number;
           });
}

} // namespace warpshop_cpu
