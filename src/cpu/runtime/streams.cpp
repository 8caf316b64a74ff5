#include "streams.h"

#include "api.h"
#include "settings.h"

#include <algorithm>
#include <map>
#include <memory>

// Defined by a program that is built with --default-stream per-thread.
extern "C" __attribute__((weak)) const char warpshop_cpu_per_thread_streams;

namespace warpshop_cpu {
namespace {

// Where a captured stream or event stands: after these nodes.
struct Captured {
    std::shared_ptr<Graph> graph;
    std::vector<size_t> after;
};

struct StreamHandle {
    Stream *stream; // it outlives the handle, as its work may
    Captured captured = {};
};

struct Event {
    int device;
    bool timed, recorded = false;
    Clock clock = {};
    Captured captured = {};
};

// Handles are numbers that are never used twice, so that a destroyed one is known as such.
auto &streams = *new std::map<cudaStream_t, StreamHandle>;
auto &events = *new std::map<cudaEvent_t, Event>;
uintptr_t last_handle = 16;

cudaError_t no_such_handle(Place place) {
    return fail(cudaErrorInvalidResourceHandle,
                {"bad-handle", place, "this stream or event does not exist, so the call fails",
                 "create it before its first use, and destroy it after its last"});
}

StreamHandle *handle_of(cudaStream_t handle) {
    static auto *const defaults = new StreamHandle[MOST_DEVICES][2]();
    if (uintptr_t(handle) > uintptr_t(cudaStreamPerThread)) {
        const auto found = streams.find(handle);
        return found == streams.end() ? nullptr : &found->second;
    }
    const int device = current_device();
    const bool per_thread =
        handle ? handle == cudaStreamPerThread : &warpshop_cpu_per_thread_streams != nullptr;
    StreamHandle &own = defaults[device][per_thread];
    if (!own.stream)
        own.stream = per_thread ? new Stream{Stream::blocking, device} : &legacy_stream(device);
    return &own;
}

cudaError_t use(cudaStream_t handle, Place place, StreamHandle **found) {
    RETURN_IF_FAILED(sticky_error());
    return (*found = handle_of(handle)) ? cudaSuccess : no_such_handle(place);
}

cudaError_t use(cudaEvent_t handle, Place place, Event **found) {
    RETURN_IF_FAILED(sticky_error());
    const auto entry = events.find(handle);
    *found = entry == events.end() ? nullptr : &entry->second;
    return *found ? cudaSuccess : no_such_handle(place);
}

cudaError_t refuse_in_capture(cudaError_t error, Place place) {
    return refuse(
        error,
        {"bad-capture", place,
         "this call cannot be made while a stream is being captured, so it fails",
         "between cudaStreamBeginCapture and cudaStreamEndCapture, only queue asynchronous work, and name the captured stream in each call"});
}

// The legacy stream would have to wait for a blocking one whose work is not being done.
cudaError_t use_uncaptured(const Stream &stream, Place place) {
    if (stream.kind == Stream::legacy)
        for (const auto &[handle, other] : streams)
            if (other.captured.graph && other.stream->kind == Stream::blocking &&
                other.stream->device == stream.device)
                return refuse_in_capture(cudaErrorStreamCaptureImplicit, place);
    return cudaSuccess;
}

cudaError_t wait_for(cudaStream_t handle, Place place) {
    Stream *stream;
    flush_kernel_output();
    RETURN_IF_FAILED(find_stream(handle, place, &stream));
    if (stream->kind == Stream::legacy)
        begin_operation(*stream, "a wait", place); // which comes after the blocking streams
    host_waits(stream->clock);
    return cudaSuccess;
}

cudaError_t wait_for(cudaEvent_t handle, Place place) {
    Event *event;
    flush_kernel_output();
    RETURN_IF_FAILED(use(handle, place, &event));
    if (event->captured.graph)
        return refuse_in_capture(cudaErrorCapturedEvent, place);
    host_waits(event->clock);
    return cudaSuccess;
}

// The first look finds unfinished work, so that only a program that goes on looking has waited.
bool is_first_look(const Clock &clock) {
    static auto &looked_at = *new Clock;
    const bool is_first = std::any_of(clock.begin(), clock.end(), [](const Mark &mark) {
        const Operation *operation = numbered_operation(mark.operation);
        return operation && !operation->is_before(looked_at);
    });
    join(looked_at, clock);
    return is_first;
}

// The function runs at once. It knows of what its stream has done, and may tell the rest of the
// host.
cudaError_t call_back(cudaStream_t handle, Place place, const std::function<void()> &function) {
    return enqueue(handle, place, [=](Stream &stream) {
        join(host_clock, begin_operation(stream, "a host function", place).after);
        function();
        return cudaSuccess;
    });
}

} // namespace

cudaError_t enqueue(cudaStream_t handle, Place place, const Task &task) {
    StreamHandle *found;
    RETURN_IF_FAILED(use(handle, place, &found));
    Captured &captured = found->captured;
    if (!captured.graph) {
        RETURN_IF_FAILED(use_uncaptured(*found->stream, place));
        return task(*found->stream);
    }
    captured.graph->push_back({captured.after, task, found->stream->device});
    captured.after = {captured.graph->size() - 1};
    return cudaSuccess;
}

cudaError_t find_stream(cudaStream_t handle, Place place, Stream **stream) {
    StreamHandle *found;
    RETURN_IF_FAILED(use(handle, place, &found));
    *stream = found->stream;
    return found->captured.graph ? refuse_in_capture(cudaErrorStreamCaptureUnsupported, place)
                                 : use_uncaptured(**stream, place);
}

int device_of(cudaStream_t handle) {
    return handle_of(handle) ? handle_of(handle)->stream->device : -1;
}

bool is_captured(cudaStream_t handle) {
    return handle_of(handle) && handle_of(handle)->captured.graph;
}

cudaError_t begin_capture(cudaStream_t handle, Place place) {
    Stream *stream;
    RETURN_IF_FAILED(find_stream(handle, place, &stream));
    if (stream->kind == Stream::legacy)
        return refuse(cudaErrorStreamCaptureUnsupported,
                      {"bad-capture", place,
                       "the default stream cannot be captured, so the call fails",
                       "make a stream with cudaStreamCreate, and capture that"});
    handle_of(handle)->captured = {std::make_shared<Graph>(), {}};
    return cudaSuccess;
}

cudaError_t end_capture(cudaStream_t handle, Place place, Graph *graph) {
    StreamHandle *found;
    RETURN_IF_FAILED(use(handle, place, &found));
    const Captured captured = std::exchange(found->captured, {});
    if (!captured.graph)
        return fail(cudaErrorIllegalState);
    for (auto &[other, stream] : streams)
        if (stream.captured.graph == captured.graph)
            stream.captured = {};
    for (auto &[other, event] : events)
        if (event.captured.graph == captured.graph)
            event.captured = {};
    *graph = *captured.graph;
    std::vector<bool> joined(graph->size());
    for (const size_t node : captured.after)
        joined[node] = true;
    for (size_t node = graph->size(); node-- > 0;)
        for (const size_t earlier : (*graph)[node].after)
            joined[earlier] = joined[earlier] || joined[node];
    if (std::count(joined.begin(), joined.end(), false))
        return refuse(
            cudaErrorStreamCaptureUnjoined,
            {"bad-capture", place,
             "another stream's work was captured too and never joined, so the call fails",
             "record an event at the end of each other stream, and make this one wait for it"});
    return cudaSuccess;
}

cudaError_t capture(const std::function<cudaError_t(cudaStream_t)> &queue, Graph *graph) {
    cudaStream_t handle;
    RETURN_IF_FAILED(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking));
    begin_capture(handle, {});
    const cudaError_t error = queue(handle);
    end_capture(handle, {}, graph);
    delete streams[handle].stream; // it has done nothing
    streams.erase(handle);
    return error;
}

} // namespace warpshop_cpu

using namespace warpshop_cpu;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    RETURN_IF_FAILED(sticky_error());
    *stream = reinterpret_cast<cudaStream_t>(++last_handle);
    streams[*stream] = {new Stream{
        flags & cudaStreamNonBlocking ? Stream::non_blocking : Stream::blocking, current_device()}};
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return cudaStreamCreateWithFlags(stream, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int) {
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    StreamHandle *found;
    RETURN_IF_FAILED(use(stream, API_PLACE, &found));
    *flags = found->stream->kind == Stream::non_blocking;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    RETURN_IF_FAILED(sticky_error());
    return streams.erase(stream) ? cudaSuccess : no_such_handle(API_PLACE);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for(stream, API_PLACE);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    if (const StreamHandle *found = handle_of(stream); found && is_first_look(found->stream->clock))
        return cudaErrorNotReady;
    return wait_for(stream, API_PLACE);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
    StreamHandle *waiter;
    Event *awaited;
    RETURN_IF_FAILED(use(stream, API_PLACE, &waiter));
    RETURN_IF_FAILED(use(event, API_PLACE, &awaited));
    if (const Captured &from = awaited->captured; from.graph) {
        waiter->captured.graph = from.graph;
        waiter->captured.after.insert(waiter->captured.after.end(), from.after.begin(),
                                      from.after.end());
    } else if (!waiter->captured.graph) {
        join(waiter->stream->clock, awaited->clock);
        begin_operation(*waiter->stream, "a wait", API_PLACE);
    }
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    return call_back(stream, API_PLACE, [=] { function(data); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned) {
    return call_back(stream, API_PLACE, [=] { function(stream, cudaSuccess, data); });
}

cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    RETURN_IF_FAILED(sticky_error());
    *event = reinterpret_cast<cudaEvent_t>(++last_handle);
    events[*event] = {current_device(), !(flags & cudaEventDisableTiming)};
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    RETURN_IF_FAILED(sticky_error());
    return events.erase(event) ? cudaSuccess : no_such_handle(API_PLACE);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    StreamHandle *found;
    Event *recorded;
    RETURN_IF_FAILED(use(stream, API_PLACE, &found));
    RETURN_IF_FAILED(use(event, API_PLACE, &recorded));
    if (recorded->device != found->stream->device)
        return fail(cudaErrorInvalidResourceHandle,
                    {"wrong-device", API_PLACE,
                     "this event and this stream belong to different devices, so the call fails",
                     "call cudaSetDevice before creating each of them"});
    recorded->captured = found->captured;
    recorded->recorded = !found->captured.graph;
    if (recorded->recorded)
        recorded->clock = begin_operation(*found->stream, "an event", API_PLACE).after;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return wait_for(event, API_PLACE);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    if (events.count(event) && is_first_look(events[event].clock))
        return cudaErrorNotReady;
    return wait_for(event, API_PLACE);
}

// Always 0: any other figure would be taken for the speed of a GPU.
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    Event *both[2];
    RETURN_IF_FAILED(use(start, API_PLACE, &both[0]));
    RETURN_IF_FAILED(use(stop, API_PLACE, &both[1]));
    for (const Event *event : both)
        if (!event->timed || !event->recorded || event->device != both[0]->device)
            return fail(
                cudaErrorInvalidResourceHandle,
                {"bad-handle", API_PLACE, "these events cannot be timed, so the call fails",
                 "record both with cudaEventRecord, on one device, and create them without cudaEventDisableTiming"});
    for (const Event *event : both)
        if (!host_has_waited(event->clock))
            report_and_exit(
                {"event-not-done", API_PLACE,
                 format(
                     "the host asks for the time before the GPU is sure to have reached the %s event",
                     event == both[1] ? "second" : "first"),
                 "cudaEventRecord only queues the event: call cudaEventSynchronize on it first"});
    *milliseconds = 0;
    return cudaSuccess;
}
