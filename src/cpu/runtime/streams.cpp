#include "api.h"
#include "waits.h"

#include <map>

using namespace warpshop_cpu;

namespace {

struct Handle {
    int device;
    bool timed, recorded;
};

// Handles are numbers that are never used twice, so that a destroyed one is known as such.
std::map<const void *, Handle> handles;
uintptr_t last_handle = 16;

template <class T> cudaError_t create(T *handle, bool timed) {
    RETURN_IF_FAILED(sticky_error());
    *handle = reinterpret_cast<T>(++last_handle);
    handles[*handle] = {current_device(), timed, false};
    return cudaSuccess;
}

cudaError_t use(const void *handle, Place place) {
    RETURN_IF_FAILED(sticky_error());
    if (handles.count(handle))
        return cudaSuccess;
    return fail(cudaErrorInvalidResourceHandle,
                {"bad-handle", place, "this stream or event does not exist, so the call fails",
                 "create it before its first use, and destroy it after its last"});
}

cudaError_t destroy(const void *handle, Place place) {
    RETURN_IF_FAILED(use(handle, place));
    handles.erase(handle);
    return cudaSuccess;
}

bool is_default(cudaStream_t stream) {
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

cudaError_t wait_for(cudaStream_t stream, Place place) {
    host_waits();
    return use_stream(stream, place);
}

cudaError_t wait_for(cudaEvent_t event, Place place) {
    host_waits();
    return use(event, place);
}

} // namespace

cudaError_t warpshop_cpu::use_stream(cudaStream_t stream, Place place) {
    return is_default(stream) ? sticky_error() : use(stream, place);
}

int warpshop_cpu::device_of(cudaStream_t stream) {
    return is_default(stream) ? current_device() : handles[stream].device;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return create(stream, false);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    return create(stream, false);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned, int) {
    return create(stream, false);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    for (int *priority : {least, greatest})
        if (priority)
            *priority = 0;
    return sticky_error();
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return destroy(stream, API_PLACE);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return wait_for(stream, API_PLACE);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return wait_for(stream, API_PLACE);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    return use(event, API_PLACE);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    RETURN_IF_FAILED(wait_for(stream, API_PLACE));
    function(data);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return create(event, !(flags & cudaEventDisableTiming));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return destroy(event, API_PLACE);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    RETURN_IF_FAILED(use_stream(stream, API_PLACE));
    RETURN_IF_FAILED(use(event, API_PLACE));
    if (handles[event].device != device_of(stream))
        return fail(cudaErrorInvalidResourceHandle,
                    {"wrong-device", API_PLACE,
                     "this event and this stream belong to different devices, so the call fails",
                     "call cudaSetDevice before creating each of them"});
    handles[event].recorded = true;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return wait_for(event, API_PLACE);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return wait_for(event, API_PLACE);
}

// Always 0: any other figure would be taken for the speed of a GPU.
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    for (cudaEvent_t event : {start, stop}) {
        RETURN_IF_FAILED(use(event, API_PLACE));
        if (!handles[event].timed || !handles[event].recorded ||
            handles[event].device != handles[start].device)
            return fail(
                cudaErrorInvalidResourceHandle,
                {"bad-handle", API_PLACE, "these events cannot be timed, so the call fails",
                 "record both with cudaEventRecord, on one device, and create them without cudaEventDisableTiming"});
    }
    *milliseconds = 0;
    return cudaSuccess;
}
