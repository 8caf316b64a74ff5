// The CUDA calls that the library needs, alike on a GPU and on the model. It is compiled into the
// spec, and so with the toolkit that builds the student's file.
#pragma once

#include <string.h>

#include "core.h"
#include "timing.cuh"

// The build gives the name of the student's function.
#define AS_TEXT(name) #name
#define TEXT_OF(name) AS_TEXT(name)
#define KERNEL_NAME TEXT_OF(WARPSHOP_KERNEL)

namespace warpshop {

// For the checker's own CUDA calls.
inline void require(cudaError_t error) {
    if (error != cudaSuccess)
        heard::broken({cudaGetErrorName(error), cudaGetErrorString(error)});
}

namespace backend {

const bool IS_MODEL = ON_CPU_MODEL;
const char KERNEL[] = KERNEL_NAME;

const char *device() {
    static char text[300];
    cudaDeviceProp card;
    require(cudaGetDeviceProperties(&card, 0));
    snprintf(text, sizeof text, "%s (sm_%d%d)", card.name, card.major, card.minor);
    return text;
}

size_t free_bytes() {
    size_t free, total;
    require(cudaMemGetInfo(&free, &total));
    return free;
}

void *allocate(size_t bytes) {
    void *memory;
    if (cudaMalloc(&memory, bytes) == cudaSuccess)
        return memory;
    cudaGetLastError(); // another program took the memory meanwhile
    return nullptr;
}

void release(void *memory) {
    require(cudaFree(memory));
}

void copy(void *to, const void *from, size_t bytes) {
    require(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

bool start_copy(void *to, const void *from, size_t bytes) {
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice) == cudaSuccess;
}

void zero(void *memory, size_t bytes) {
    require(cudaMemset(memory, 0, bytes));
}

void wait() {
    require(cudaDeviceSynchronize());
}

// As a caller would read it, after the work in the default stream.
static uint64_t end_of(const Buffer &output) {
    uint64_t bits = 0;
    const size_t bytes = output.count() * output.type->bytes;
    const size_t taken = bytes < sizeof bits ? bytes : sizeof bits;
    if (!ON_CPU_MODEL)
        cudaMemcpy(&bits, (char *)output.data + bytes - taken, taken, cudaMemcpyDeviceToHost);
    return bits;
}

Error end_call(const Buffer &output, bool *unfinished) {
    const cudaError_t launch_error = cudaGetLastError();
    const uint64_t early = end_of(output);
    const cudaError_t run_error = cudaDeviceSynchronize();
    const cudaError_t error = run_error ? run_error : launch_error;
    *unfinished = early != end_of(output);
    cudaGetLastError();
    return error ? Error{cudaGetErrorName(error), cudaGetErrorString(error)} : Error{};
}

// By the host's clock, because events in the default stream would miss work in another.
void time_in_turns(int sides, const Work *const *work, const int *calls, int rounds,
                   Timing *times) {
    double seconds[2][MOST_TIMED_RUNS];
    for (int round = 0; round < rounds; round++)
        for (int side = 0; side < sides; side++) {
            const auto batch = [&] {
                for (int call = 0; call < calls[side]; call++)
                    (*work[side])();
            };
            seconds[side][round] = wall_milliseconds(batch, 1) / 1e3 / calls[side];
        }
    for (int side = 0; side < sides; side++) {
        times[side].typical = median(seconds[side], rounds);
        times[side].best = seconds[side][0];
    }
}

} // namespace backend
} // namespace warpshop

#ifdef WARPSHOP_CPU_MODEL
#include "model.cuh"
#else
#include "gpu.cuh"
#endif
