// What the calls of the CUDA runtime share: the current device, its errors, and copies.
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
// For a launch or a copy that is refused. That is a finding if the program never looks at the
// error.
cudaError_t refuse(cudaError_t error, const Finding &why);
// An error from inside a kernel makes every later call fail.
void fail_for_good(cudaError_t error);
void forget_errors();

// The error that every call now fails with, or cudaSuccess.
cudaError_t sticky_error();
#define RETURN_IF_FAILED(call)                \
    do {                                      \
        if (const cudaError_t error = (call)) \
            return error;                     \
    } while (false)

// `waits` is for the forms without Async. `symbol` is an end that a device variable's name stands
// for.
cudaMemcpy3DParms box_of(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t copy_box(const cudaMemcpy3DParms &box, cudaStream_t stream, bool waits, Place place,
                     const void *symbol = nullptr);
cudaError_t fill_rows(const cudaMemsetParams &how, cudaStream_t stream, bool waits, Place place);
void check_fill_value(double value, size_t element_bytes, Place place);

// Prints what kernels have printed, as a GPU does when the host waits for it.
void flush_kernel_output();

} // namespace warpshop_cpu
