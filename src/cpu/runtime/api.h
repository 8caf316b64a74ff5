// What the calls of the CUDA runtime share: the current device, its errors and its streams.
// Work is done at once, in the order in which it is queued, which every stream allows.
#pragma once
#include "report.h"

#include <cuda_runtime.h>

namespace warpshop_cpu {

int current_device();
// Fails unless there is a device with this number.
cudaError_t use_device(int device, Place place);
// Whether kernels on the current device may use memory on that one.
bool has_peer_access(int device);

// Records an error for cudaGetLastError, and gives it back.
cudaError_t fail(cudaError_t error);
// The same, with a warning, for a call that cannot be what the program meant.
cudaError_t fail(cudaError_t error, const Finding &why);
// A launch's error. One from inside the kernel makes every later call fail.
void fail_launch(cudaError_t error, const Finding &why);
void fail_for_good(cudaError_t error);
void forget_errors();

// The error that every call now fails with, or cudaSuccess.
cudaError_t sticky_error();
#define RETURN_IF_FAILED(call)                \
    do {                                      \
        if (const cudaError_t error = (call)) \
            return error;                     \
    } while (false)

// Fails for a stream that was destroyed, or after a sticky error.
cudaError_t use_stream(cudaStream_t stream, Place place);
int device_of(cudaStream_t stream);

// Prints what kernels have printed, as a GPU does when the host waits for it.
void flush_kernel_output();

} // namespace warpshop_cpu
