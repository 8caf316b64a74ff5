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

cudaError_t use(const void *handle) {
    RETURN_IF_FAILED(sticky_error());
    return handles.count(handle) ? cudaSuccess : fail(cudaErrorInvalidResourceHandle);
}

cudaError_t destroy(const void *handle) {
    RETURN_IF_FAILED(use(handle));
    handles.erase(handle);
    return cudaSuccess;
}

bool is_default(cudaStream_t stream) {
    return !stream || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

} // namespace

cudaError_t warpshop_cpu::use_stream(cudaStream_t stream) {
    return is_default(stream) ? sticky_error() : use(stream);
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
    return destroy(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    host_waits();
    return use_stream(stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
    RETURN_IF_FAILED(use_stream(stream));
    return use(event);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
    RETURN_IF_FAILED(cudaStreamSynchronize(stream));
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
    return destroy(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    RETURN_IF_FAILED(cudaStreamWaitEvent(stream, event));
    if (handles[event].device != device_of(stream))
        return fail(cudaErrorInvalidResourceHandle,
                    {"wrong-device", API_PLACE,
                     "this event and this stream belong to different devices, so the call fails",
                     "call cudaSetDevice before creating each of them"});
    handles[event].recorded = true;
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    host_waits();
    return use(event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return cudaEventSynchronize(event);
}

// Always 0: any other figure would be taken for the speed of a GPU.
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
    for (cudaEvent_t event : {start, stop}) {
        RETURN_IF_FAILED(use(event));
        if (!handles[event].timed || !handles[event].recorded ||
            handles[event].device != handles[start].device)
            return fail(cudaErrorInvalidResourceHandle);
    }
    *milliseconds = 0;
    return cudaSuccess;
}
