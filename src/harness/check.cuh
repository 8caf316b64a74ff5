// Stopping at the first CUDA error, and saying what a program runs on.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// Wrap every runtime call. A launch returns nothing, so follow it with CHECK(cudaGetLastError()).
#define CHECK(call) check_cuda((call), #call, __FILE__, __LINE__)

static inline void check_cuda(cudaError_t error, const char *call, const char *file, int line) {
    if (error == cudaSuccess)
        return;
    printf("FAILED %s:%d: %s: %s (%s)\n", file, line, call, cudaGetErrorString(error),
           cudaGetErrorName(error));
    exit(1);
}

// The CPU model checks results but has no speed: print SKIPPED there in place of a timing.
#ifdef WARPSHOP_CPU_MODEL
static const bool ON_CPU_MODEL = true;
#else
static const bool ON_CPU_MODEL = false;
#endif

static inline int device_attribute(cudaDeviceAttr attribute) {
    int device, value;
    CHECK(cudaGetDevice(&device));
    CHECK(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

// Every program starts with this line, so that no result is without its hardware.
static inline void print_device(void) {
    int count = 0, device;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error != cudaSuccess) {
        printf("FAILED no usable GPU: %s (%s)\n"
               "  fix: run this in a job that asks for one\n",
               cudaGetErrorString(error), cudaGetErrorName(error));
        exit(1);
    }
    cudaDeviceProp properties;
    CHECK(cudaGetDevice(&device));
    CHECK(cudaGetDeviceProperties(&properties, device));
    printf("GPU: %s (sm_%d%d)\n", properties.name, properties.major, properties.minor);
}

// In GB/s: two transfers a clock, across the width of the bus.
static inline double rated_bandwidth(void) {
    return 2.0 * device_attribute(cudaDevAttrMemoryClockRate) * 1e3 *
           (device_attribute(cudaDevAttrGlobalMemoryBusWidth) / 8.0) / 1e9;
}
