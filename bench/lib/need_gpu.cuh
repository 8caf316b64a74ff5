// For the benchmarks in CUDA C. Their rows go to standard output, and all else to standard error.
#pragma once

#include "timing.cuh"

static inline void need_gpu(const char *benchmark) {
    cudaDeviceProp properties;
    if (cudaGetDeviceProperties(&properties, 0) != cudaSuccess) {
        fprintf(stderr, "%s needs a GPU\n", benchmark);
        exit(77);
    }
    fprintf(stderr, "%s on %s\n", benchmark, properties.name);
}
