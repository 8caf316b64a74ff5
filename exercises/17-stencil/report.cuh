// Marks a port of the simulation. It solves the plate again, and so takes nobody's word.
#pragma once

#include "compare.cuh"
#include "plate.h"
#include "timing.cuh"

// On the CPU model, which knows what a program has asked of the GPU.
static inline bool launched_no_kernel(void) {
#ifdef WARPSHOP_CPU_MODEL
    for (size_t i = 0; i < warpshop_cpu::work_count(); i++)
        if (warpshop_cpu::work_at(i).kind == warpshop_cpu::Work::kernel)
            return false;
#endif
    return ON_CPU_MODEL;
}

// Gives the program's exit status.
static inline int report(int rows, int cols, int steps, const float *h_result, float difference,
                         float milliseconds) {
    size_t cells = (size_t)rows * cols;
    double start = clock_milliseconds();
    float *right = solve_on_cpu(rows, cols, steps), largest = 0;
    double cpu_milliseconds = clock_milliseconds() - start;
    for (size_t i = 0; i < cells; i++)
        largest = fmaxf(largest, fabsf(h_result[i] - right[i]));

    printf("The plate after %d steps of %d x %d:\n", steps, rows, cols);
    draw_plate(rows, cols, h_result);
    bool is_right = all_close(
        "the plate", h_result, cells, [&](size_t i) { return right[i]; }, 1e-3);
    free(right);

    const char *fault =
        !is_right ? "are all the steps run, and is the newest array the one that is copied back?"
        : launched_no_kernel() ? "no kernel was launched"
        : milliseconds < 0 || (milliseconds == 0 && !ON_CPU_MODEL)
            ? "the plate is right, but it has not been timed: put a pair of events round the loop"
        : !is_close(difference, largest, 1e-6)
            ? "the plate is right, but `difference` is not the largest difference from the CPU's"
            : NULL;
    if (fault) {
        printf(is_right ? "FAILED %s\n" : "  hint: %s\n", fault);
        return 1;
    }
    if (!ON_CPU_MODEL) {
        printf("One core: %.1f ms. The GPU: %.1f ms.\n", cpu_milliseconds, milliseconds);
        printf("This GPU does floats %d times as fast as doubles.\n",
               device_attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
    }
    printf("PASSED the plate is within %.2g degrees of the CPU's\n", largest);
    return 0;
}
